// From a path or a table's name to a streaming relation.
import { qualified } from "../analyzer/index.js";
import { IllegalArgumentException } from "../errors/index.js";
import type { Relation } from "../plan/index.js";
import type { PathRead } from "../reader/host.js";
import { formatOf, requireDeltaTable } from "../reader/tables.js";
import type { Options } from "../settings/options.js";
import { deltaStream } from "./delta-source.js";
import type { StreamHost } from "./host.js";
import { isStreaming } from "./stream-plan.js";

export async function streamPath(session: StreamHost, read: PathRead): Promise<Relation> {
  if (read.paths.length > 1)
    throw new IllegalArgumentException(
      "PATH_NOT_FOUND",
      `A stream reads one path, and ${read.paths.length} are given. Pass one to load().`,
    );
  const format = await formatOf(session, read, "load");
  return session.sources.require(format, "readStream").readStream!(session, read);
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
