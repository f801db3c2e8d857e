import type { Catalog } from "../catalog/index.js";
import type { Action } from "../engine/index.js";
import type { Settings } from "../settings/settings.js";

/** What reading and writing files needs of a session. */
export interface FileHost {
  readonly settings: Settings;
  readonly catalog: Catalog;
  /** Lends an action of the engine to `work`. */
  act<Result>(work: (action: Action) => Promise<Result>): Promise<Result>;
}
