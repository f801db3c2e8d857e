// Regular expressions for the CSV records that the engine reads as Spark does.
import type { DataType } from "../../types/index.js";
import { type Dialect, escapeRegExp } from "../../records/csv/index.js";
import type { ReadContext } from "../format.js";
import { decimalPattern, plainDatetime, plainNumber, recordTest } from "../records/plain-values.js";

/** Stands for a column that may hold any text. */
export const ANY_TEXT = Symbol("any text");
/** A column's plain values; undefined where only nulls are. */
export type CellPattern = string | typeof ANY_TEXT | undefined;

export function plainCell(type: DataType, { options, settings }: ReadContext): CellPattern {
  if (type.kind === "string") return ANY_TEXT;
  if (type.kind === "boolean") return "(?:true|false|TRUE|FALSE|True|False)";
  if (type.kind === "decimal")
    return options.has("locale") ? undefined : decimalPattern(type.precision - type.scale, type.scale);
  if (["nanValue", "positiveInf", "negativeInf"].some((key) => /\d/.test(options.get(key) ?? "")))
    return undefined;
  return plainNumber(type) ?? plainDatetime(type, options, settings);
}

function isPlainDialect({ separator, quote, escape, escapeOfEscape }: Dialect): boolean {
  const escapes =
    escape === quote ? escapeOfEscape === undefined : escape === "\\" && escapeOfEscape === escape;
  return separator.length === 1 && ",;|\t^~\x01\x1f".includes(separator) && `"'`.includes(quote) && escapes;
}

/**
 * Tests whether a record has exactly these columns, soundly quoted. Where that cannot be told, none has.
 * A cell that starts with what its column's `exceptions` match is not plain.
 */
export function plainRecords(
  columns: readonly CellPattern[],
  dialect: Dialect,
  { options }: ReadContext,
  exceptions: readonly (string | undefined)[] = [],
): (text: string) => boolean {
  const nullValue = options.get("nullValue") ?? "";
  if (!isPlainDialect(dialect) || /[^\w\\/.#?<>()-]/.test(nullValue)) return () => false;
  const [separator, quote, escape] = [dialect.separator, dialect.quote, dialect.escape].map(escapeRegExp);
  const end = `(?=${separator}|$)`;
  const run = String.raw`[^${quote}${escape}\r\0]*`;
  // The engine cannot keep an empty string in quotes apart from a null.
  const emptyIsNull = nullValue === "" && !options.get("emptyValue");
  const quoted = `${quote}${emptyIsNull ? "" : `(?!${quote}${end})`}${run}(?:${escape}[${quote}${escape}]${run})*${quote}`;
  const start = dialect.trimStart ? String.raw`(?![\0- ])` : "";
  const finish = dialect.trimEnd ? String.raw`(?<![\0- ])` : "";
  // The engine would take a quote after spaces for the start of a quoted cell.
  const bare = String.raw`(?! *${quote})${start}[^${separator}\r\n\0]+${finish}`;
  const none = escapeRegExp(nullValue);
  const cells = columns.map((plain) => {
    if (plain === ANY_TEXT) return `(?:${bare}|${quoted}|)`;
    const value = plain === undefined ? "" : `${plain}|${quote}${plain}${quote}|`;
    if (nullValue !== "") return `(?:${none}${end}|(?!${none}${end})(?:${value}))`;
    return `(?:${value}${emptyIsNull ? `${quote}${quote}|` : ""})`;
  });
  const guards = cells.map((_, index) => (exceptions[index] ? `(?!${quote}?(?:${exceptions[index]}))` : ""));
  return recordTest(
    cells.map((cell, index) => guards[index] + cell + (index < cells.length - 1 ? separator : "")),
  );
}
