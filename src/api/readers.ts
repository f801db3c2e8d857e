import { DataFrameReader as Reader } from "../reader/data-frame-reader.js";
import { streamPath, streamTable } from "../streaming/index.js";
import type { DataFrame } from "./data-frame.js";
import type { SessionState } from "./state.js";

/** `spark.read`. */
export type DataFrameReader = Reader<DataFrame>;
/** `spark.readStream`: the methods of `spark.read`, which here give a streaming frame. */
export type DataStreamReader = Reader<DataFrame>;

/** @internal */
export function batchReader(session: SessionState): DataFrameReader {
  return new Reader(session.sources, {
    use: "read",
    settings: () => session.settings,
    paths: async (read) => session.frame(await session.backend.loadPaths(read)),
    table: async (name, options) => session.frame(await session.backend.loadTable(name, options)),
  });
}

/** @internal */
export function streamReader(session: SessionState): DataStreamReader {
  return new Reader(session.sources, {
    use: "readStream",
    settings: () => session.settings,
    paths: async (read) => session.frame(await streamPath(session, read)),
    table: async (name, options) => session.frame(await streamTable(session, name, options)),
  });
}
