// From a path or a table's name to a streaming relation.
import { qualified } from "../analyzer/index.js";
import { IllegalArgumentException, notSupported } from "../errors/index.js";
import type { Relation } from "../plan/index.js";
import type { PathRead } from "../reader/host.js";
import { refuseSchemaForDelta } from "../reader/load.js";
import { formatAt, requireDeltaTable } from "../reader/tables.js";
import type { Options } from "../settings/options.js";
import { locate } from "../storage/index.js";
import { deltaStream } from "./delta-source.js";
import { cloudFileStream, fileStream } from "./file-source.js";
import type { StreamHost } from "./host.js";
import { isStreaming } from "./stream-plan.js";

const FORMATS = ["delta", "csv", "json", "parquet", "text", "cloudfiles"];

export async function streamPath(session: StreamHost, read: PathRead): Promise<Relation> {
  const { paths, options, schema } = read;
  if (read.format && !FORMATS.includes(read.format))
    throw notSupported(`Streaming from the format ${read.format}`, `The formats are ${FORMATS.join(", ")}.`);
  if (paths.length !== 1)
    throw new IllegalArgumentException(
      "PATH_NOT_FOUND",
      `A stream reads one path, and ${paths.length} are given. Pass one to load().`,
    );
  const location = locate(paths[0], session.settings, options);
  if (read.format === "cloudfiles") return cloudFileStream(session, { location, options, schema });
  const format = await formatAt(location, read.format);
  if (format !== "delta") return fileStream(session, { format, location, options, schema });
  refuseSchemaForDelta(schema);
  return deltaStream(location, options, session.settings);
}

export async function streamTable(
  session: StreamHost,
  name: readonly string[],
  options: Options,
): Promise<Relation> {
  const view = session.views.get(name);
  if (view && isStreaming(view)) return qualified(view, name);
  const table = await requireDeltaTable(session, name);
  return qualified(await deltaStream(table.location, options, session.settings), table.name ?? name);
}
