import type { ReadHost } from "../reader/host.js";

/** What changing a table needs of a session. */
export interface WriteHost extends ReadHost {
  /** Gives commit times, in milliseconds. */
  readonly clock: () => number;
}
