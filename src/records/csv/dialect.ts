// The options that say how CSV text is cut into cells.
import {
  IllegalArgumentException,
  notSupported,
  showValue,
  SparkRuntimeException,
} from "../../errors/index.js";
import type { Options } from "../../settings/options.js";

const STRAY_QUOTE_RULES = [
  "STOP_AT_DELIMITER",
  "STOP_AT_CLOSING_QUOTE",
  "SKIP_VALUE",
  "RAISE_ERROR",
] as const;
const ESCAPES: Readonly<Record<string, string>> = {
  t: "\t",
  r: "\r",
  b: "\b",
  f: "\f",
  '"': '"',
  "'": "'",
  "\\": "\\",
  u0000: "\0",
};

/** A quote or escape that is turned off is NUL, as in Spark. */
export interface Dialect {
  readonly separator: string;
  readonly quote: string;
  readonly escape: string;
  /** Makes the escape character stand for itself. */
  readonly escapeOfEscape: string | undefined;
  readonly comment: string | undefined;
  readonly trimStart: boolean;
  readonly trimEnd: boolean;
  readonly strayQuotes: (typeof STRAY_QUOTE_RULES)[number];
}

function invalidOption(message: string): IllegalArgumentException {
  return new IllegalArgumentException("INVALID_OPTION_VALUE", message);
}

function character(options: Options, key: string): string | undefined {
  const text = options.get(key);
  if (text === undefined || text.length <= 1) return text === "" ? "\0" : text;
  throw new SparkRuntimeException(
    "INVALID_OPTION_VALUE",
    `The option ${key} is ${showValue(text)}; it cannot be more than one character.`,
  );
}

function separatorOf(options: Options): string {
  const text = options.get("sep") ?? options.get("delimiter") ?? ",";
  if (text === "") throw invalidOption("The option sep cannot be empty.");
  return text.replace(/\\(u0000|[^]?)/g, (_, escaped: string) => {
    if (Object.hasOwn(ESCAPES, escaped)) return ESCAPES[escaped];
    throw invalidOption(`The option sep is ${showValue(text)}; a backslash in it must be doubled.`);
  });
}

function strayQuoteRule(options: Options): Dialect["strayQuotes"] {
  const text = options.get("unescapedQuoteHandling")?.toUpperCase() ?? STRAY_QUOTE_RULES[0];
  const rule = STRAY_QUOTE_RULES.find((known) => known === text);
  if (rule) return rule;
  throw notSupported(`The unescapedQuoteHandling ${showValue(text)}`, `Use ${STRAY_QUOTE_RULES.join(", ")}.`);
}

export function dialectOf(options: Options, use: "read" | "write"): Dialect {
  const quote = character(options, "quote") ?? '"';
  const escape = character(options, "escape") ?? "\\";
  const comment = character(options, "comment");
  return {
    separator: separatorOf(options),
    quote,
    escape,
    escapeOfEscape:
      character(options, "charToEscapeQuoteEscaping") ??
      (escape === quote || escape === "\0" ? undefined : escape),
    comment: comment === "\0" ? undefined : comment,
    trimStart: options.flag("ignoreLeadingWhiteSpace") ?? use === "write",
    trimEnd: options.flag("ignoreTrailingWhiteSpace") ?? use === "write",
    strayQuotes: strayQuoteRule(options),
  };
}

/** Drops what Java counts as white space, which is every character up to the space, from the chosen ends. */
export function trimCell(text: string, atStart: boolean, atEnd: boolean): string {
  let [start, end] = [0, text.length];
  while (atStart && start < end && text.charCodeAt(start) <= 32) start++;
  while (atEnd && end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}
