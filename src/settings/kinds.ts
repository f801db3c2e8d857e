// What a setting's text may be.
import { parseSize } from "./size.js";

export interface Declaration<Value = unknown> {
  /** Undefined for text that is not such a value. */
  readonly parse: (text: string) => Value | undefined;
  /** Completes "it must be". */
  readonly expected: string;
  /** What `conf.get` gives while it is not set. */
  readonly fallback: string | undefined;
  /** For the manual. */
  readonly meaning: string;
}

export interface Defaulted<Value> extends Declaration<Value> {
  readonly fallback: string;
}

function parseFlag(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  return word === "true" || word === "false" ? word === "true" : undefined;
}

export function flag(fallback: boolean, meaning: string): Defaulted<boolean> {
  return { parse: parseFlag, expected: "true or false", fallback: String(fallback), meaning };
}

export function integer(fallback: number, meaning: string): Defaulted<number> {
  const parse = (text: string): number | undefined =>
    /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : undefined;
  return { parse, expected: "a whole number", fallback: String(fallback), meaning };
}

export function count(fallback: number, meaning: string): Defaulted<number> {
  const parse = (text: string): number | undefined =>
    /^\s*[1-9]\d{0,2}\s*$/.test(text) ? Number(text) : undefined;
  return { parse, expected: "a whole number from 1 to 999", fallback: String(fallback), meaning };
}

export function amount(fallback: number, meaning: string): Defaulted<number> {
  const parse = (text: string): number | undefined =>
    text.trim() && Number(text) >= 0 ? Number(text) : undefined;
  return { parse, expected: "a number of 0 or more", fallback: String(fallback), meaning };
}

/** In bytes. */
export function size(fallback: string, meaning: string): Defaulted<number> {
  const parse = (text: string): number | undefined => {
    const bytes = parseSize(text);
    return bytes !== undefined && bytes >= 2 ** 20 ? bytes : undefined;
  };
  return { parse, expected: 'a size of 1m or more, such as "512m" or "4g"', fallback, meaning };
}

/** One of `choices`, in any case. The first is the default. */
export function choice<const Choice extends string>(
  choices: readonly Choice[],
  meaning: string,
): Defaulted<Choice> {
  const parse = (text: string): Choice | undefined =>
    choices.find((known) => known.toLowerCase() === text.trim().toLowerCase());
  return { parse, expected: choices.join(" or "), fallback: choices[0], meaning };
}

export function text(fallback: string, meaning: string): Defaulted<string> {
  return { parse: (given) => given, expected: "text", fallback, meaning };
}

export function pattern(fallback: string, meaning: string): Defaulted<RegExp> {
  const parse = (given: string): RegExp | undefined => {
    try {
      return given.startsWith("(?i)") ? new RegExp(given.slice(4), "i") : new RegExp(given);
    } catch {
      return undefined;
    }
  };
  return { parse, expected: "a regular expression", fallback, meaning };
}

/** The same kind without a default: while it is not set, its reader decides. */
export function optional<Value>(declaration: Defaulted<Value>): Declaration<Value> {
  return { ...declaration, fallback: undefined };
}
