import type { Relation } from "../plan/index.js";
import type { ReadHost } from "../reader/host.js";
import type { ReadSource, Sources } from "../reader/sources.js";
import type { Write } from "./request.js";

export interface WriteSource extends ReadSource {
  /** A stored source always gets a path. */
  write?(session: WriteHost, path: string | undefined, write: Write & { data: Relation }): Promise<void>;
}

/** What changing a table needs of a session. */
export interface WriteHost extends ReadHost {
  readonly sources: Sources<WriteSource>;
  /** Gives commit times, in milliseconds. */
  readonly clock: () => number;
}
