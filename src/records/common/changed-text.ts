// Text that a type would accept and not keep, such as the zeros of 00501 in a number.
import type { Options } from "../../settings/options.js";
import { type DataType, isDatetime, isNumeric, isTimestamp } from "../../types/index.js";
import { patternOption } from "./datetimes.js";
import type { TextReader } from "./options.js";

/** Leading zeros, a phone number, or letters that Java takes for an exponent or a suffix, as in 12E3 and 1D. */
const CODE = String.raw`^\s*(-?0\d|\+\d{7}|\d+E\d+\s*$|0[xX])|\d[dDfF]\s*$`;
const MORE_DIGITS = String.raw`[^1-9eE]*[1-9][^eE]*$`;
/** Doubles are printed with up to 17 digits, but hold only 15 for sure, which a large amount needs. */
const TOO_MANY_DIGITS = String.raw`^[^1-9eE]*[1-9](?:[^\deE]*\d){16}${MORE_DIGITS}|^\D*[1-9]\d{13}[^\deE]*\d${MORE_DIGITS}`;
/** Spark takes a bare time for today's, and Excel's day number 45322 for a year. */
const NO_WHOLE_DATE = String.raw`^\s*(T?\d+:|\d{4,7}(-\d+)?\s*$)`;
const TIME_OF_DAY = String.raw`[ T](0*[1-9]\d*:\d|\d+:[0:.]*[1-9])`;

/** What a column of the type would change, for JavaScript and the engine; undefined if it keeps all that it accepts. */
export function changedTextPattern(type: DataType): string | undefined {
  if (type.kind === "double") return `${CODE}|${TOO_MANY_DIGITS}`;
  if (isTimestamp(type)) return NO_WHOLE_DATE;
  if (type.kind === "date") return `${NO_WHOLE_DATE}|${TIME_OF_DAY}`;
  return isNumeric(type) ? CODE : undefined;
}

const compiled = new Map<DataType["kind"], RegExp | undefined>();

export function changesText(type: DataType, text: string): boolean {
  if (!compiled.has(type.kind)) {
    const source = changedTextPattern(type);
    compiled.set(type.kind, source === undefined ? undefined : new RegExp(source));
  }
  return compiled.get(type.kind)?.test(text) ?? false;
}

const ROUNDED = new RegExp(TOO_MANY_DIGITS);

/** Whether a double would round the number. */
export function hasTooManyDigits(text: string): boolean {
  return text.length > 15 && ROUNDED.test(text);
}

/** JavaScript matches a run that is written out three times as fast as a counted one. */
function run(character: string, length: number): string {
  return character.repeat(length);
}

/** Matches the start of every plain number that a double would round, and of a few more. For JavaScript only. */
export const LONG_NUMBER = String.raw`-?(?:[1-9](?:${run("\\d", 13)}|${run("[\\d.]", 18)})|0\.0*[1-9]${run("\\d", 17)})(?![\d.]*[eE])`;

/** Likewise for all that the type would change. */
export function changedNumberStart({ kind }: DataType): string | undefined {
  if (kind === "integer" || kind === "long") return String.raw`-?0\d`;
  return kind === "double" ? String.raw`-?0\d|\d+E\d|${LONG_NUMBER}` : undefined;
}

function misreadPattern(type: DataType, options: Options): RegExp | undefined {
  if (isDatetime(type)) return options.has(patternOption(type)) ? undefined : /^\s*(T?\d+:|\d{5,7}\s*$)/;
  // Spark drops a decimal's commas wherever they stand.
  return type.kind === "decimal" && !options.has("locale") ? /,/ : undefined;
}

/** Makes malformed what Spark would read as a value that nobody meant, such as the year 45365. */
export function withoutMisreadings(read: TextReader, type: DataType, options: Options): TextReader {
  const misread = misreadPattern(type, options);
  return misread ? (text) => (misread.test(text) ? undefined : read(text)) : read;
}
