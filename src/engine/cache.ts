// Cached relations. Their rows are computed by the first action that needs them, and again after a table that they read has changed.
import { build, type Relation } from "../plan/index.js";
import type { Action } from "./action.js";
import { KeptRows } from "./kept-rows.js";
import { type Source, versionOf } from "./source.js";

interface Copy {
  readonly version: string;
  readonly rows: KeptRows;
  readonly filled: Promise<void>;
}

const cached = new WeakMap<Relation, { copy?: Copy }>();

export function isCached(relation: Relation): boolean {
  return cached.has(relation);
}

export function cache(relation: Relation): void {
  if (!cached.has(relation)) cached.set(relation, {});
}

export function uncache(relation: Relation): void {
  cached.get(relation)?.copy?.rows.release();
  cached.delete(relation);
}

/** The kept rows of a cached relation. */
export async function cachedRows(relation: Relation, action: Action): Promise<Relation> {
  const version = await versionOf(relation, action);
  // A copy of the node is not in the cache, so it runs as it is.
  const uncached = { ...relation };
  const entry = cached.get(relation);
  if (!entry) return uncached;
  if (entry.copy?.version !== version) {
    entry.copy?.rows.release();
    const rows = new KeptRows(action.database);
    entry.copy = { version, rows, filled: rows.fill(uncached, action) };
  }
  const { copy } = entry;
  copy.rows.holdFor(action);
  try {
    await copy.filled;
  } catch (error) {
    if (entry.copy === copy) entry.copy = undefined;
    throw error;
  }
  return copy.rows.as(relation.output, action);
}

/** The same rows, computed once by the first action and never again. */
export function checkpointed(relation: Relation): Relation {
  // What the source reads is hidden behind it, so no change to a table renews the cache.
  const source: Source = { description: "checkpoint", open: async () => relation, checkpointOf: relation };
  const scan: Relation = { kind: "scan", source, output: build.renewed(relation).output };
  cache(scan);
  return build.relabel(scan, relation.output);
}
