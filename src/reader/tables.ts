// From a table's name to where and what it is.
import { tableNotFound } from "../analyzer/index.js";
import { schemaName, type TableEntry, tableName, type TableName, type ViewEntry } from "../catalog/index.js";
import { sourceOf } from "../engine/index.js";
import { AnalysisException, IllegalArgumentException, quoteNames } from "../errors/index.js";
import type { Relation, Typed } from "../plan/index.js";
import { locate, type Location } from "../storage/index.js";
import { type Struct, typeFromJson, withPlainStrings } from "../types/index.js";
import type { PathRead, ReadHost } from "./host.js";

export interface StoredTable {
  /** Missing where the table is given by its path, as in delta.`path`. */
  readonly name?: TableName;
  readonly entry: TableEntry;
  readonly location: Location;
}

/** For what only a Delta table has: a log, versions, and rows that can change. */
export function isDelta(format: string | undefined): boolean {
  return format === "delta";
}

export async function holdsDeltaLog({ storage, path }: Location): Promise<boolean> {
  if (await storage.stat(`${path}/_delta_log/${"0".repeat(20)}.json`)) return true;
  const first = await storage.listNames(`${path}/_delta_log`, "0", 1000);
  return first.some((name) => /^\d{20}\./.test(name));
}

function tableOfFiles(session: ReadHost, format: string, path: string): StoredTable {
  const location = locate(path, session.settings);
  return { entry: { kind: "table", format, managed: false, location: location.path }, location };
}

function formatNamedBy({ sources }: ReadHost, parts: readonly string[]): string | undefined {
  return parts.length === 2
    ? sources.stored.find(({ name }) => name === parts[0].toLowerCase())?.name
    : undefined;
}

/** The table that delta.`path` or csv.`path` stands for. */
export function tableAtPath(session: ReadHost, parts: readonly string[]): StoredTable | undefined {
  const format = formatNamedBy(session, parts);
  return format && /[/\\.]/.test(parts[1]) ? tableOfFiles(session, format, parts[1]) : undefined;
}

/** csv.`folder` may be a table in a schema named csv. Where there is no such schema, a query reads that folder. */
export async function filesNamed(
  session: ReadHost,
  parts: readonly string[],
): Promise<StoredTable | undefined> {
  const format = formatNamedBy(session, parts);
  if (!format || (await session.catalog.current()).has(schemaName([format], session.settings)))
    return undefined;
  if (!isDelta(format)) return tableOfFiles(session, format, parts[1]);
  throw new AnalysisException(
    "UNSUPPORTED_DATASOURCE_FOR_DIRECT_QUERY",
    `${quoteNames(parts)} is neither a table nor a path. Write a path with a slash, as in ${quoteNames([format, `./${parts[1]}`])}.`,
  );
}

/** The columns of a table other than Delta. The first release stored CHAR and VARCHAR as types. */
export function declaredSchema({ schema }: TableEntry): Struct | undefined {
  return schema ? withPlainStrings(typeFromJson(schema) as Struct) : undefined;
}

export async function findTable(
  session: ReadHost,
  parts: readonly string[],
): Promise<StoredTable | ViewEntry | undefined> {
  const atPath = tableAtPath(session, parts);
  if (atPath) return atPath;
  const name = tableName(parts, session.settings);
  const entry = (await session.catalog.current()).table(name);
  if (entry?.kind !== "table") return entry;
  const location = session.catalog.locationOf(entry);
  // A managed table is registered before its first commit, and exists from that commit on.
  return entry.managed && isDelta(entry.format) && !(await holdsDeltaLog(location))
    ? undefined
    : { name, entry, location };
}

export function isView(found: StoredTable | ViewEntry): found is ViewEntry {
  return "kind" in found;
}

/** Whether it is delta.`path` with no table at the path yet. */
export async function isVacantPath(found: StoredTable | ViewEntry): Promise<boolean> {
  const isDeltaPath = !isView(found) && !found.name && isDelta(found.entry.format);
  return isDeltaPath && !(await holdsDeltaLog(found.location));
}

/** A change to delta.`path` needs something at that path. */
export async function requirePath({ storage, path }: Location): Promise<void> {
  if (!(await storage.stat(path)))
    throw new AnalysisException("PATH_NOT_FOUND", `The path ${path} does not exist.`, {
      parameters: { path },
    });
}

export function notATableButView(
  parts: readonly string[],
  condition = "EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE",
): AnalysisException {
  return new AnalysisException(condition, `${quoteNames(parts)} is a view, and this needs a table.`);
}

export async function requireTable(
  session: ReadHost,
  parts: readonly string[],
  conditionForView?: string,
): Promise<StoredTable> {
  const found = session.views.has(parts) ? "view" : await findTable(session, parts);
  if (!found) throw tableNotFound(parts);
  if (found !== "view" && !isView(found)) return found;
  throw notATableButView(parts, conditionForView);
}

/** Each command of Delta's has its own conditions for a table of plain files, and for a view. */
export async function requireDeltaTable(
  session: ReadHost,
  parts: readonly string[],
  { plain = "DELTA_MISSING_DELTA_TABLE", view }: { plain?: string; view?: string } = {},
): Promise<StoredTable> {
  const table = await requireTable(session, parts, view);
  if (isDelta(table.entry.format)) return table;
  throw new AnalysisException(
    plain,
    `${quoteNames(parts)} is a ${table.entry.format} table, and this needs a Delta table.`,
  );
}

/** The steps from a view down to what it reads, if each only filters rows or passes columns on under their names. */
function stepsToScan(relation: Relation): Relation[] | undefined {
  const steps = [relation];
  for (const step of steps) {
    if (step.kind === "scan") return steps;
    if (step.kind !== "filter" && step.kind !== "project") break;
    const names = new Map(step.input.output.map(({ id, name }) => [id, name.toLowerCase()]));
    const passesOn = (value: Typed, index: number): boolean =>
      value.kind === "attribute" && names.get(value.id) === step.output[index].name.toLowerCase();
    if (step.kind === "filter" || step.expressions.every(passesOn)) steps.push(step.input);
  }
  return undefined;
}

function isWhole(steps: readonly Relation[]): boolean {
  const names = ({ output }: Relation): string => quoteNames(output.map(({ name }) => name)).toLowerCase();
  return names(steps[0]) === names(steps.at(-1)!) && steps.every(({ kind }) => kind !== "filter");
}

function pathName({ path }: Location): readonly string[] {
  return ["delta", `${path}/`];
}

/** The name of the table that INSERT writes to. A temporary view may stand for a whole Delta table. */
export function changedTableName(session: ReadHost, parts: readonly string[]): readonly string[] {
  const view = session.views.get(parts);
  if (!view) return parts;
  const steps = stepsToScan(view);
  const scan = steps?.at(-1);
  if (scan?.kind === "scan" && sourceOf(scan).table && isWhole(steps!))
    return pathName(sourceOf(scan).table!);
  throw notATableButView(parts);
}

function tableUnderView(
  parts: readonly string[],
  view: Relation,
  needsAllColumns: boolean,
): readonly string[] {
  const refusal = (condition: string, reason: string): AnalysisException =>
    new AnalysisException(condition, `The view ${quoteNames(parts)} ${reason}. Change the table itself.`);
  const steps = stepsToScan(view);
  const scan = steps?.at(-1);
  if (scan?.kind !== "scan" || !scan.source.description.startsWith("delta "))
    throw refusal("DELTA_UNSUPPORTED_SOURCE", "is more than the columns of one Delta table");
  if (!sourceOf(scan).table)
    throw refusal("DELTA_FAILED_SCAN_WITH_HISTORICAL_VERSION", "reads a fixed version");
  if (steps!.some(({ kind }) => kind === "filter"))
    throw refusal("DELTA_UNEXPECTED_PARTIAL_SCAN", "leaves out some of its table's rows");
  if (needsAllColumns && !isWhole(steps!))
    throw refusal("DELTA_UNSUPPORTED_SOURCE", "leaves out or moves some of its table's columns");
  return pathName(sourceOf(scan).table!);
}

/** The Delta table that UPDATE, DELETE or MERGE changes, and the name under which their conditions know it. */
export async function changedDeltaTable(
  session: ReadHost,
  parts: readonly string[],
  needsAllColumns = true,
): Promise<{ location: Location; name: readonly string[] }> {
  const view = await session.views.current(parts);
  const { location, name = [] } = await requireDeltaTable(
    session,
    view ? tableUnderView(parts, view, needsAllColumns) : parts,
    { plain: "UNSUPPORTED_FEATURE.TABLE_OPERATION", view: "DELTA_UNSUPPORTED_SOURCE" },
  );
  if (name.length === 0 && !(await holdsDeltaLog(location))) await requirePath(location);
  return { location, name: view ? parts : name };
}

export function pathMissing(method: string): IllegalArgumentException {
  return new IllegalArgumentException(
    "PATH_NOT_FOUND",
    `No path is given. Pass one to ${method}(), or set the option "path".`,
  );
}

/** The format of a read or a write. That of stored data must agree with what its paths hold. */
export async function formatOf(
  session: ReadHost,
  { format, paths, options }: PathRead,
  method: string,
): Promise<string> {
  if (format !== undefined && !session.sources.find(format)?.isStored) return format;
  if (paths.length === 0) throw pathMissing(method);
  const locations = paths.map((path) => locate(path, session.settings, options));
  return commonFormat(await Promise.all(locations.map((location) => formatAt(location, format))));
}

/** The format of a read, from that of each of its paths. */
export function commonFormat(formats: readonly string[]): string {
  if (formats.length === 1 || !formats.some(isDelta)) return formats[0];
  throw new AnalysisException(
    "DELTA_MULTIPLE_LOAD_PATH",
    "A Delta table is read from one path. Load its root and filter it, or unite several frames.",
  );
}

export async function formatAt(location: Location, given: string | undefined): Promise<string> {
  return isDelta(given) ? given! : chooseFormat(location.path, given, await holdsDeltaLog(location));
}

/** The format of a path: the one given, else Delta where there is a log, else Parquet. `given` is not Delta. */
export function chooseFormat(path: string, given: string | undefined, holdsLog: boolean): string {
  if (!holdsLog) return given ?? "parquet";
  if (given === undefined) return "delta";
  throw new AnalysisException(
    "DELTA_INVALID_FORMAT",
    `${path} holds a Delta table, whose files alone are not its rows. Use format("delta") rather than ${given}.`,
  );
}
