// From values to the text of a CSV record.
import type { Options } from "../../settings/options.js";
import type { Settings } from "../../settings/settings.js";
import { type DataType, isDatetime, type Struct } from "../../types/index.js";
import { showText } from "../../values/format.js";
import { formatBigDecimal } from "../../values/numbers.js";
import { datetimePrinter } from "../common/datetimes.js";
import type { MapEntries, Value } from "../../values/value.js";
import { dialectOf, trimCell } from "./dialect.js";
import type { Cell } from "./split.js";

type Printer = (value: Value) => string;

export function escapeRegExp(text: string): string {
  return text.replace(/[^\w\s]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Joins cells into a record, quoted and escaped as the options say. */
export function cellJoiner(options: Options): (cells: readonly Cell[]) => string {
  const {
    separator,
    quote,
    escape,
    escapeOfEscape,
    comment = "#",
    trimStart,
    trimEnd,
  } = dialectOf(options, "write");
  const quoteAll = options.flag("quoteAll") ?? false;
  const nullValue = options.get("nullValue") ?? "";
  const emptyValue = options.get("emptyValue") ?? '""';
  const triggers = [separator, "\r", "\n", ...(options.get("lineSep") ?? "")];
  if (options.flag("escapeQuotes") ?? true) triggers.push(quote);
  const needsQuotes = new RegExp(`^${escapeRegExp(quote)}|${triggers.map(escapeRegExp).join("|")}`);
  const special = new RegExp(
    `[${escapeRegExp(quote)}${escapeOfEscape === undefined ? "" : escapeRegExp(escape)}]`,
    "g",
  );
  const cellOf = (cell: Cell, index: number): string => {
    const own = cell && trimCell(cell, trimStart, trimEnd);
    const text = own || (cell === null ? nullValue : emptyValue);
    if (!own && text.length >= 2 && text.startsWith(quote) && text.endsWith(quote)) return text;
    // Spark looks for a reason to quote before it trims the end.
    const untrimmed = own ? trimCell(cell, trimStart, false) : text;
    if (!quoteAll && !needsQuotes.test(untrimmed) && !(index === 0 && cell?.startsWith(comment))) return text;
    return quote + text.replace(special, (mark) => (mark === quote ? escape : escapeOfEscape) + mark) + quote;
  };
  return (cells) => cells.map(cellOf).join(separator);
}

function valuePrinter(type: DataType, options: Options, settings: Settings): Printer {
  if (isDatetime(type)) return datetimePrinter(type, options, settings);
  const nullValue = options.get("nullValue");
  const binaryStyle = settings.value("spark.sql.binaryOutputStyle");
  // Without a nullValue, a null inside a collection leaves only its comma.
  const part = (child: DataType): ((value: Value, lead: string) => string) => {
    const print = valuePrinter(child, options, settings);
    return (value, lead) => {
      if (value !== null) return lead + print(value);
      return nullValue ? lead + nullValue : "";
    };
  };
  switch (type.kind) {
    case "decimal":
      return (value) => formatBigDecimal(value as bigint, type.scale);
    case "array": {
      const element = part(type.elementType);
      return (value) =>
        `[${(value as Value[]).map((item, index) => element(item, index > 0 ? " " : "")).join(",")}]`;
    }
    case "struct": {
      const fields = type.fields.map((field) => part(field.dataType));
      return (value) =>
        `{${(value as Value[]).map((item, index) => fields[index](item, index > 0 ? " " : "")).join(",")}}`;
    }
    case "map": {
      const [key, item] = [part(type.keyType), part(type.valueType)];
      return (value) =>
        `{${(value as MapEntries).map((entry) => `${key(entry[0], "")} ->${item(entry[1], " ")}`).join(", ")}}`;
    }
    default:
      return (value) => showText(value, type, settings.zone, binaryStyle);
  }
}

export function csvPrinter(
  schema: Struct,
  options: Options,
  settings: Settings,
): (row: readonly Value[]) => string {
  const printers = schema.fields.map((field) => valuePrinter(field.dataType, options, settings));
  const join = cellJoiner(options);
  return (row) => join(printers.map((print, index) => (row[index] === null ? null : print(row[index]))));
}
