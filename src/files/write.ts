// A write is staged whole, then published, and only then are the old files removed: a failure loses nothing.
import { randomUUID } from "node:crypto";
import { AnalysisException, IllegalArgumentException, quoteName, showValue } from "../errors/index.js";
import { callFunction, castTo } from "../functions/index.js";
import { type Attribute, build, literal, type Relation, schemaOf } from "../plan/index.js";
import type { SessionState } from "../session/state.js";
import type { Options } from "../settings/options.js";
import { throwIfCancelled } from "../settings/run-scope.js";
import type { Settings } from "../settings/settings.js";
import { type Location, partitionFolders } from "../storage/index.js";
import { containsType, isAtomic, type Struct, T } from "../types/index.js";
import { zoneOption } from "../values/record/index.js";
import type { Format, StagedFile } from "./format.js";
import { checkDistinctNames, checkOptions, checkTypes, formatNamed } from "./formats.js";

interface WriteRequest {
  readonly format: string;
  readonly location: Location;
  readonly mode: "append" | "overwrite" | "ignore" | "errorifexists";
  readonly partitionBy: readonly string[];
  readonly options: Options;
}

function partitionColumn(relation: Relation, name: string, settings: Settings): Attribute {
  const column = relation.output.find((attribute) => settings.sameName(attribute.name, name));
  if (!column) {
    throw new AnalysisException(
      "PARTITION_COLUMN_NOT_FOUND_IN_SCHEMA",
      `The partition column ${quoteName(name)} is none of ${relation.output.map((other) => quoteName(other.name)).join(", ")}.`,
    );
  }
  if (isAtomic(column.type)) return column;
  throw new AnalysisException(
    "INVALID_PARTITION_COLUMN_DATA_TYPE",
    `The column ${quoteName(name)} of the type "${column.type.sql()}" cannot name a folder.`,
  );
}

function checkDataSchema(format: Format, schema: Struct, partitioned: boolean): void {
  if (partitioned && schema.length === 0)
    throw new AnalysisException(
      "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
      "At least one column must be left out of partitionBy.",
    );
  if (containsType(schema, (type) => type.kind === "struct" && type.length === 0)) {
    throw new AnalysisException(
      "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
      `${format.name} cannot hold rows or structs without columns.`,
    );
  }
  checkTypes(format, schema);
}

/** `condition` names the error for a bad value, because Spark and Delta differ there. */
export function maxRowsPerFile(options: Options, settings: Settings, condition: string): number {
  const text = options.get("maxRecordsPerFile") ?? settings.get("spark.sql.files.maxRecordsPerFile") ?? "0";
  if (/^-?\d{1,18}$/.test(text)) return Number(text) > 0 ? Number(text) : Infinity;
  throw new IllegalArgumentException(
    condition,
    `maxRecordsPerFile is ${showValue(text)}; it must be a whole number.`,
  );
}

function overwritesDynamically({ options, partitionBy }: WriteRequest, settings: Settings): boolean {
  const key = "spark.sql.sources.partitionOverwriteMode";
  const chosen = settings.with(key, options.get("partitionOverwriteMode") ?? settings.get(key));
  return chosen.choice(key, ["static", "dynamic"]) === "dynamic" && partitionBy.length > 0;
}

/** Adds the staged files, all or none, and gives their paths. */
async function publish(
  { storage, path }: Location,
  staged: readonly StagedFile[],
  names: readonly string[],
): Promise<string[]> {
  const id = randomUUID();
  const moves = staged.map((file, index) => ({
    from: file.path,
    to: `${path}/${[...partitionFolders(names, file.partition), ""].join("/")}part-${String(index).padStart(5, "0")}-${id}-c000${file.extension}`,
  }));
  try {
    await storage.publish(moves);
  } catch (error) {
    await Promise.allSettled(moves.map(({ to }) => storage.delete(to)));
    throw error;
  }
  return moves.map(({ to }) => to);
}

/** Each path with all the folders that lead to it. */
function withAncestors(paths: readonly string[]): Set<string> {
  return new Set(
    paths.flatMap((path) => path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"))),
  );
}

async function removeAllBut({ storage, path }: Location, kept: ReadonlySet<string>): Promise<void> {
  for (const entry of await storage.list(path)) {
    if (kept.has(entry.path)) {
      if (entry.kind !== "file") await removeAllBut({ storage, path: entry.path }, kept);
    } else if (entry.kind === "folder") await storage.deleteFolder(entry.path);
    else await storage.delete(entry.path);
  }
}

export async function writeFiles(
  session: SessionState,
  input: Relation,
  request: WriteRequest,
): Promise<void> {
  const { settings } = session;
  const { location, mode, options } = request;
  const { storage, path } = location;
  const format = formatNamed(request.format);
  checkOptions(format, options);
  const partitions = request.partitionBy.map((name) => partitionColumn(input, name, settings));
  const data = input.output.filter((attribute) => !partitions.includes(attribute));
  const schema = schemaOf(data);
  checkDistinctNames(schemaOf([...data, ...partitions]), settings);
  checkDataSchema(format, schema, partitions.length > 0);
  const dynamic = overwritesDynamically(request, settings);
  const maxRows = maxRowsPerFile(options, settings, "INVALID_OPTION_VALUE");

  const existing = await storage.stat(path);
  if (existing && mode === "ignore") return;
  if (existing && (mode === "errorifexists" || (mode === "append" && existing.kind === "file"))) {
    throw new AnalysisException(
      "PATH_ALREADY_EXISTS",
      `${showValue(path)} exists already. Use mode("overwrite") to replace it.`,
      { parameters: { outputPath: path }, sqlState: "42K04" },
    );
  }

  const zoned = settings.with("spark.sql.session.timeZone", zoneOption(options, settings).id);
  const folderValues = partitions.map((column) =>
    build.named(
      callFunction("nullif", [castTo(column, T.string, zoned), literal("", T.string)], settings),
      column.name,
    ),
  );
  const relation = build.project(input, [...data.map(build.kept), ...folderValues]);
  const near = existing?.kind === "folder" ? path : path.slice(0, path.lastIndexOf("/"));
  const written = await storage.withStaging(near, async (folder) => {
    const staged = await session.act((action) =>
      format.write({ relation, schema, folder, maxRows, options, settings, action }),
    );
    throwIfCancelled();
    if (existing?.kind === "file") await storage.delete(path);
    return publish(
      location,
      staged,
      partitions.map(({ name }) => name),
    );
  });
  if (mode === "overwrite") {
    const kept = withAncestors(written);
    const folders = dynamic ? written.map((file) => file.slice(0, file.lastIndexOf("/"))) : [path];
    for (const folder of new Set(folders)) await removeAllBut({ storage, path: folder }, kept);
  }
  await storage.put(`${path}/_SUCCESS`, new Uint8Array());
}
