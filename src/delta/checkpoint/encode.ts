// PROTOCOL.md, "Checkpoint Schema": one row for each action, with a column for each kind.
import { encodeRows } from "../../arrow/index.js";
import { type DataType, parseSchema, type Struct, T } from "../../types/index.js";
import type { TimeZone, Value } from "../../values/index.js";
import type { LogAction } from "../actions.js";
import type { TableDefinition } from "../definition.js";
import { parsedFields } from "./parsed-fields.js";
import { encodeParquet } from "./parquet.js";

const TEXTS = "map<string, string>";
const FILE_TRAITS = `deletionVector struct<storageType string, pathOrInlineDv string, offset int, sizeInBytes int,
  cardinality long>, baseRowId long, defaultRowCommitVersion long`;
const FILE_COLUMNS = `
  add struct<path string, partitionValues ${TEXTS}, size long, modificationTime long, dataChange boolean,
    tags ${TEXTS}, ${FILE_TRAITS}, clusteringProvider string, stats string>,
  remove struct<path string, deletionTimestamp long, dataChange boolean, extendedFileMetadata boolean,
    partitionValues ${TEXTS}, size long, ${FILE_TRAITS}>`;
const TABLE_COLUMNS = `
  metaData struct<id string, name string, description string, format struct<provider string, options ${TEXTS}>,
    schemaString string, partitionColumns array<string>, configuration ${TEXTS}, createdTime long>,
  protocol struct<minReaderVersion int, minWriterVersion int, readerFeatures array<string>,
    writerFeatures array<string>>,
  txn struct<appId string, version long, lastUpdated long>,
  domainMetadata struct<domain string, configuration string, removed boolean>`;

function toValue(json: unknown, type: DataType): Value {
  if (json === undefined || json === null) return null;
  switch (type.kind) {
    case "struct":
      return type.fields.map(({ name, dataType }) =>
        toValue((json as Record<string, unknown>)[name], dataType),
      );
    case "map":
      return Object.entries(json).map(([key, value]) => [key, toValue(value, type.valueType)]);
    case "long":
      return BigInt(json as number | bigint);
    case "string":
      return String(json);
    default:
      return json as Value;
  }
}

/** A sidecar has only the columns of file actions. */
export function encodeCheckpoint(
  table: TableDefinition,
  actions: readonly LogAction[],
  { isSidecar, zone }: { readonly isSidecar: boolean; readonly zone: TimeZone },
): Promise<Uint8Array> {
  const parsed = parsedFields(table, zone);
  const keepsJson = table.property("checkpoint.writeStatsAsJson");
  const { fields } = parseSchema(isSidecar ? FILE_COLUMNS : `${FILE_COLUMNS}, ${TABLE_COLUMNS}`);
  const rows = actions.map((action) => {
    // A file with a deletion vector must keep its row count somewhere.
    const dropsStats = action.kind === "add" && !keepsJson && (parsed.length > 0 || !action.deletionVector);
    const stored = { ...action, dataChange: false, ...(dropsStats && { stats: undefined }) };
    const row = fields.map(({ name, dataType }) => (name === action.kind ? toValue(stored, dataType) : null));
    if (action.kind === "add") (row[0] as Value[]).push(...parsed.map(({ valueOf }) => valueOf(action)));
    return row;
  });
  const [add, ...others] = fields;
  const addType = T.struct([...(add.dataType as Struct).fields, ...parsed.map(({ field }) => field)]);
  const schema = T.struct([add.with({ dataType: addType }), ...others]);
  return encodeParquet(encodeRows(rows, schema), schema, table.property("parquet.compression.codec"));
}
