import type { Relation } from "../plan/index.js";
import type { PathRead } from "../reader/host.js";
import type { Sources } from "../reader/sources.js";
import type { WriteHost, WriteSource } from "../writer/host.js";
import type { Sink, SinkRequest } from "./sinks.js";

/** All that a data source may declare. */
export interface SourceRow extends WriteSource {
  /** Gives a scan of a `StreamSource`. */
  readStream?(session: StreamHost, read: PathRead): Promise<Relation>;
  writeStream?(session: StreamHost, request: SinkRequest): Sink;
}

/** What a streaming query needs of a session. */
export interface StreamHost extends WriteHost {
  readonly sources: Sources<SourceRow>;
  requireLive(): void;
}
