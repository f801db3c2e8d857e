import type { DataFrame } from "../api/data-frame.js";
import type { Destination } from "./destination.js";
import type { Layout } from "./layout.js";
import type { Traits } from "./note.js";
import type { Rules } from "./options.js";
import type { Queries } from "./queries.js";

/** What one try at a batch, or at a purge, works with. */
export interface Attempt {
  readonly queries: Queries;
  readonly rules: Rules;
  readonly layout: Layout;
  readonly target: Destination;
  readonly traits: Traits;
  /** Undefined where nothing is remembered. */
  readonly remembered: DataFrame | undefined;
  /** The target's rows with their own sequence, if their columns give one. */
  readonly sequenced?: DataFrame;
}
