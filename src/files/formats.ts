// The formats by name, and the checks that reading and writing share.
import { AnalysisException, notSupported, quoteName, showValue, SparkException } from "../errors/index.js";
import type { Options } from "../settings/options.js";
import type { Settings } from "../settings/settings.js";
import { childTypes, type DataType, type Struct } from "../types/index.js";
import { csv } from "./csv/format.js";
import type { Format } from "./format.js";
import { json } from "./json/format.js";
import { parquet } from "./parquet/format.js";
import { text } from "./text/format.js";

const FORMATS: ReadonlyMap<string, Format> = new Map(Object.entries({ csv, json, parquet, text }));
const OTHER_FORMATS = ["orc", "avro", "xml", "jdbc", "binaryfile", "image", "kafka", "libsvm"];
const COMMON_OPTIONS = [
  "path",
  "basePath",
  "pathGlobFilter",
  "recursiveFileLookup",
  "modifiedAfter",
  "modifiedBefore",
  "ignoreMissingFiles",
  "timeZone",
  "compression",
  "maxRecordsPerFile",
  "partitionOverwriteMode",
  "header",
  "inferSchema",
  "mergeSchema",
];

export function formatNamed(name: string): Format {
  const format = FORMATS.get(name.toLowerCase());
  if (format) return format;
  const known = `The formats are delta, ${[...FORMATS.keys()].join(", ")}.`;
  if (OTHER_FORMATS.includes(name.toLowerCase())) throw notSupported(`The format ${name}`, known);
  throw new SparkException("DATA_SOURCE_NOT_FOUND", `No format is named ${showValue(name)}. ${known}`);
}

function refusedOptions(format: Format): Format["refusedOptions"] {
  return { ignoreCorruptFiles: "false", ...format.refusedOptions };
}

/** Each format's options, the refused ones included. */
export const FILE_OPTIONS: ReadonlyMap<string, readonly string[]> = new Map(
  [...FORMATS].map(([name, format]) => [
    name,
    [...format.options, ...COMMON_OPTIONS, ...Object.keys(refusedOptions(format))],
  ]),
);

export function checkOptions(format: Format, options: Options): void {
  for (const [key, harmless] of Object.entries(refusedOptions(format))) {
    const value = options.get(key);
    if (value !== undefined && value.toLowerCase() !== harmless?.toLowerCase())
      throw notSupported(`The ${format.name} option ${key}=${showValue(value)}`, "Remove the option.");
  }
}

export function checkDistinctNames(type: DataType, settings: Settings): void {
  const seen = new Set<string>();
  for (const name of type.kind === "struct" ? type.names : []) {
    if (seen.has(settings.nameKey(name))) {
      throw new AnalysisException(
        "COLUMN_ALREADY_EXISTS",
        `More than one column is named ${quoteName(name)}. Files need a name of its own for each.`,
        { parameters: { columnName: quoteName(name) } },
      );
    }
    seen.add(settings.nameKey(name));
  }
  for (const child of childTypes(type)) checkDistinctNames(child, settings);
}

export function checkTypes(format: Format, schema: Struct): void {
  const field = schema.fields.find(({ dataType }) => !format.supports(dataType));
  if (!field) return;
  throw new AnalysisException(
    "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
    `${format.name} cannot hold the column ${quoteName(field.name)} of the type "${field.dataType.sql()}". Cast it, or use another format.`,
  );
}
