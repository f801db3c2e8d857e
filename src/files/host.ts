import type { Catalog } from "../catalog/index.js";
import type { Action } from "../engine/index.js";
import type { Settings } from "../settings/settings.js";
import type { Format } from "./format.js";

/** What reading and writing files needs of a session. */
export interface FileHost {
  readonly settings: Settings;
  readonly catalog: Catalog;
  readonly sources: { fileFormat(name: string): Format };
  /** Lends an action of the engine to `work`. */
  act<Result>(work: (action: Action) => Promise<Result>): Promise<Result>;
}
