// What the writers ask of either back end.
import type { Relation } from "../plan/index.js";
import type { Sources } from "../reader/sources.js";
import type { Settings } from "../settings/settings.js";
import type { TableWrite } from "./save.js";

/** What one of the writers asks for. `method` says by which rules its columns meet a table's. */
export interface FrameWrite extends TableWrite {
  readonly data: Relation;
  readonly method: "save" | "saveAsTable" | "insertInto" | "writeTo";
}

export interface Saves {
  saveToPath(path: string | undefined, write: FrameWrite): Promise<void>;
  saveToTable(name: readonly string[], write: FrameWrite): Promise<void>;
}

/** What a writer needs of its session. */
export interface SaveHost {
  readonly settings: Settings;
  readonly sources: Sources;
  readonly backend: Saves;
}
