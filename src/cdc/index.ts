import { vacuumHooks } from "../api/state.js";
import { purgeEvents } from "./purge.js";

export type { ChangeCounts } from "./apply-batch.js";
export { applyChanges, type ApplyChangesOptions, type ApplyChangesStreamOptions } from "./apply-changes.js";
export { backfill, type BackfillOptions } from "./backfill.js";
export { applyChangesFromSnapshot, type SnapshotOptions } from "./snapshots.js";

vacuumHooks.push(purgeEvents);
