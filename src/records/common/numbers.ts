// Numbers as Java's own parsers read them, which is stricter than Spark's casts.
import { type DataType, integerBits } from "../../types/index.js";
import { trimControl } from "../../values/datetime-text.js";
import { parseHexDouble } from "../../values/number-text.js";
import { type ExactNumber, parseExact } from "../../values/numbers.js";
import { fitsBits } from "../../values/value.js";
import type { TextReader } from "./options.js";

const INTEGER = /^[+-]?\d+$/;
const FLOATING = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[fdFD]?|NaN|Infinity)$/;
/** Longer text is no decimal that Spark can hold, and would be slow to convert. */
const MAX_NUMBER_LENGTH = 1000;

export function integerReader(type: DataType): TextReader {
  const bound = 2 ** (integerBits(type) - 1);
  return (text) => {
    if (!INTEGER.test(text)) return undefined;
    const number = Number(text);
    if (type.kind !== "long") return number >= -bound && number < bound ? number | 0 : undefined;
    if (Math.abs(number) > bound) return undefined;
    const exact = BigInt(Number.isSafeInteger(number) ? number : text);
    return fitsBits(exact, 64) ? exact : undefined;
  };
}

export function readJavaDouble(source: string): number | undefined {
  const text = trimControl(source);
  return FLOATING.test(text) ? parseFloat(text) : parseHexDouble(text);
}

export function readExact(text: string): ExactNumber | undefined {
  return text.length > MAX_NUMBER_LENGTH ? undefined : parseExact(text);
}

export function numberMarks(locale: string): { readonly decimal: string; readonly group: string } {
  const parts = new Intl.NumberFormat(locale).formatToParts(1234567.5);
  const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? "";
  return { decimal: mark("decimal"), group: mark("group") };
}

/** Reads a decimal as a locale writes it. Like Spark, it ignores group marks wherever they stand. */
export function localeNumberReader(locale = "en-US"): (text: string) => ExactNumber | undefined {
  if (locale === "en-US") return (text) => readExact(text.replaceAll(",", ""));
  const { decimal, group } = numberMarks(locale);
  return (text) =>
    text.includes(".") && decimal !== "." && group !== "."
      ? undefined
      : readExact(text.replaceAll(group, "").replace(decimal, "."));
}
