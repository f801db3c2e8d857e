// PROTOCOL.md, "Per-file Statistics". A bound that is written or read always holds; where in doubt there is none.
import { LosslessNumber } from "lossless-json";
import { AnalysisException, quoteNames } from "../errors/index.js";
import { type DataType, type Field, isDatetime, isNumeric, T } from "../types/index.js";
import { castValue, formatDate, formatValue, UTC, type Value } from "../values/index.js";
import type { FileAction } from "./actions.js";
import type { TableDefinition } from "./definition.js";
import { exactJson, own, parseExactJson } from "./json.js";
import { isoTime } from "./partition-values.js";

/** A column, or a field reached through structs alone, that is not itself a struct. */
export interface LeafColumn {
  readonly path: readonly string[];
  readonly physicalPath: readonly string[];
  readonly type: DataType;
}

/** What is known of a leaf in one file. A bound need not be a value that the file holds. */
export interface LeafStatistics {
  readonly min?: Value;
  readonly max?: Value;
  /** Counts rows where the leaf or a struct above it is null. For an array or map, not its elements. */
  readonly nullCount?: number;
  readonly hasNaN?: boolean;
}

type Tree = Record<string, unknown>;

const LAST_CHARACTER = "\u{10FFFF}";
/** The usual form of a timestamp, which `Date.parse` reads quickly. */
const UTC_MILLIS = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const NAME_PART = /`((?:[^`]|``)*)`|[^\s.,`]+|,/g;

export function hasBounds(type: DataType): boolean {
  return isNumeric(type) || isDatetime(type) || type.kind === "string";
}

export function leavesOf(table: TableDefinition, fields: readonly Field[], above?: LeafColumn): LeafColumn[] {
  return fields.flatMap((field) => {
    const type = field.dataType;
    const path = [...(above?.path ?? []), field.name];
    const leaf = { path, physicalPath: [...(above?.physicalPath ?? []), table.physicalName(field)], type };
    return type.kind === "struct" ? leavesOf(table, type.fields, leaf) : [leaf];
  });
}

/** The dotted names in a list such as ``a, b.`c d` ``. */
export function parseColumnList(text: string): string[][] {
  const paths: string[][] = [[]];
  for (const [token, quoted] of text.matchAll(NAME_PART)) {
    if (token === ",") paths.push([]);
    else paths.at(-1)!.push(quoted?.replaceAll("``", "`") ?? token);
  }
  return paths.filter((path) => path.length > 0);
}

function isUnder(leaf: LeafColumn, path: readonly string[]): boolean {
  return path.every((name, depth) => name.toLowerCase() === leaf.path[depth]?.toLowerCase());
}

/** The leaves for which the table keeps statistics. */
export function indexedColumns(table: TableDefinition): LeafColumn[] {
  const leaves = leavesOf(table, table.dataFields);
  const listed = table.property("dataSkippingStatsColumns");
  const count = table.property("dataSkippingNumIndexedCols");
  const paths = listed === undefined ? undefined : parseColumnList(listed);
  return leaves
    .filter((leaf, index) => paths?.some((path) => isUnder(leaf, path)) ?? (count < 0 || index < count))
    .filter(({ type }) => type.kind !== "void");
}

export function checkIndexedColumns(table: TableDefinition): void {
  const leaves = leavesOf(table, table.dataFields);
  for (const path of parseColumnList(table.property("dataSkippingStatsColumns") ?? "")) {
    if (leaves.some((leaf) => isUnder(leaf, path))) continue;
    const isPartition = leavesOf(table, table.partitionFields).some((leaf) => isUnder(leaf, path));
    throw new AnalysisException(
      isPartition
        ? "DELTA_COLUMN_DATA_SKIPPING_NOT_SUPPORTED_PARTITIONED_COLUMN"
        : "DELTA_COLUMN_NOT_FOUND_IN_SCHEMA",
      `delta.dataSkippingStatsColumns names ${quoteNames(path)}, which is not a data column of the table.`,
    );
  }
}

/** A cut maximum gains a character that sorts after what was cut. */
function shortened(text: string, length: number, isMax: boolean): string | undefined {
  const characters = [...text.slice(0, 2 * length + 2)];
  if (characters.length <= length) return text;
  const [prefix, next] = [characters.slice(0, length).join(""), characters[length]];
  if (!isMax) return prefix;
  return next === LAST_CHARACTER ? undefined : prefix + (next < "\x7f" ? "\x7f" : LAST_CHARACTER);
}

/** A bound in its JSON form; undefined where it has none that every reader takes. */
export function boundJson(value: Value, type: DataType): unknown {
  const plainYear = (text: string): string | undefined => (/^(?!0000)\d{4}-/.test(text) ? text : undefined);
  if (type.kind === "string") return value;
  if (type.kind === "date") return plainYear(formatDate(value as number));
  if (type.kind === "timestamp") return plainYear(`${isoTime(value as bigint, 3)}Z`);
  if (type.kind === "timestamp_ntz") return plainYear(isoTime(value as bigint, 3));
  if (typeof value === "number" && !Number.isFinite(value)) return undefined;
  return new LosslessNumber(formatValue(value, type, UTC));
}

function place(tree: Tree, [name, ...below]: readonly string[], value: unknown): void {
  if (value === undefined) return;
  if (below.length === 0) tree[name] = value;
  else place((tree[name] ??= Object.create(null)) as Tree, below, value);
}

/** The `stats` of a new file. `statisticsOf` is asked about each indexed leaf. */
export function statisticsJson(
  table: TableDefinition,
  numRecords: number,
  statisticsOf: (leaf: LeafColumn) => LeafStatistics | undefined,
): string {
  const [minValues, maxValues, nullCount] = [0, 1, 2].map(() => Object.create(null) as Tree);
  const prefixLength = table.property("dataSkippingStringPrefixLength");
  for (const leaf of indexedColumns(table)) {
    const found = statisticsOf(leaf) ?? {};
    place(nullCount, leaf.physicalPath, found.nullCount);
    if (!hasBounds(leaf.type) || found.hasNaN) continue;
    const json = (value: Value | undefined, isMax: boolean): unknown => {
      if (value === undefined || value === null) return undefined;
      return typeof value === "string" ? shortened(value, prefixLength, isMax) : boundJson(value, leaf.type);
    };
    place(minValues, leaf.physicalPath, json(found.min, false));
    place(maxValues, leaf.physicalPath, json(found.max, true));
  }
  const tightBounds = table.supports("deletionVectors") ? true : undefined;
  return exactJson({ numRecords, minValues, maxValues, nullCount, tightBounds });
}

/** Where an action keeps its parsed statistics, hidden from copies. A WeakMap of every file burdens the garbage collector. */
const PARSED = Symbol("parsed statistics");

function parseStatistics(text: string | undefined): unknown {
  try {
    return text ? parseExactJson(text, (digits) => new LosslessNumber(digits)) : undefined;
  } catch {
    // Some writers leave a bare NaN in them. The file is then simply never skipped.
    return undefined;
  }
}

/** One entry of a file's statistics, which are parsed when first asked for. */
export function statistic(file: FileAction, name: string, physicalPath: readonly string[] = []): unknown {
  if (!(PARSED in file)) Object.defineProperty(file, PARSED, { value: parseStatistics(file.stats) });
  return physicalPath.reduce(own, own((file as { [PARSED]?: unknown })[PARSED], name));
}

function count(json: unknown): number | undefined {
  return typeof json === "number" ? json : undefined;
}

/** The rows in the data file, those that its deletion vector hides included. */
export function physicalRows(file: FileAction): number | undefined {
  return count(statistic(file, "numRecords"));
}

export function liveRows(file: FileAction): number | undefined {
  const rows = physicalRows(file);
  return rows === undefined ? undefined : rows - (file.deletionVector?.cardinality ?? 0);
}

export function nullCountOf(file: FileAction, leaf: Omit<LeafColumn, "path">): number | undefined {
  return count(statistic(file, "nullCount", leaf.physicalPath));
}

/** A bound exactly as it is stored, so a timestamp is cut down to its millisecond. */
export function boundOf(
  file: FileAction,
  side: "minValues" | "maxValues",
  leaf: Omit<LeafColumn, "path">,
): Value {
  const { type, physicalPath } = leaf;
  const json = statistic(file, side, physicalPath);
  if (type.kind === "string") return typeof json === "string" ? json : null;
  if (Number.isSafeInteger(json) && type.kind === "long") return BigInt(json as number);
  if (typeof json === "number" && (type.kind === "integer" || type.kind === "double")) return json;
  const isUsualTime = typeof json === "string" && type.kind === "timestamp" && UTC_MILLIS.test(json);
  const millis = isUsualTime ? Date.parse(json) : NaN;
  if (!Number.isNaN(millis)) return BigInt(millis) * 1000n;
  const isScalar =
    typeof json === "string" ||
    (isNumeric(type) && (typeof json === "number" || json instanceof LosslessNumber));
  return isScalar && hasBounds(type)
    ? castValue(String(json), T.string, type, { mode: "try", zone: UTC })
    : null;
}

/** The `stats` of a file that gains a deletion vector: its bounds may no longer be reached. */
export function looseStatistics(file: FileAction, numRecords: number): string {
  return exactJson({ ...(parseStatistics(file.stats) as Tree | undefined), numRecords, tightBounds: false });
}
