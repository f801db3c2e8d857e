// What the engine asks of a table or a set of files, when an action starts.
import { notSupported } from "../errors/index.js";
import {
  type Attribute,
  partsOf,
  type Relation,
  type Scan,
  type Scanned,
  type Typed,
} from "../plan/index.js";
import type { Location } from "../storage/index.js";
import type { Action } from "./action.js";

export interface ScanRequest {
  /** The scan's columns. The relation that answers must have these types, in this order. */
  readonly output: readonly Attribute[];
  /** The ids of the columns that the query uses. The others may be left null. */
  readonly needed: ReadonlySet<number>;
  /** Conditions on `output` that every wanted row meets. They are checked again later, so they only serve to skip. */
  readonly filters: readonly Typed[];
  /** The query uses no more than the first so many rows. */
  readonly limit?: number;
  readonly action: Action;
}

export interface Source extends Scanned {
  /** Set where the rows are all those of a Delta table's latest version. */
  readonly table?: Location;
  open(request: ScanRequest): Promise<Relation>;
  /** Differs whenever the rows may differ, so that a cached frame knows when it is stale. */
  version?(action: Action): Promise<string>;
  /** The paths of the data files, for `inputFiles`. */
  files?(action: Action): Promise<readonly string[]>;
}

export function sourceOf({ source }: Scan): Source {
  if ("open" in source) return source as Source;
  throw notSupported("Using a Spark Connect session's frame in a local session", "Collect its rows first.");
}

/** The tables and files that a relation reads, in its subqueries too. */
export function sourcesOf(relation: Relation): (Scanned & Partial<Source>)[] {
  const nodes = new Set([relation]);
  for (const node of nodes) {
    for (const part of partsOf(node)) nodes.add(part);
  }
  return [...new Set([...nodes].flatMap((node) => (node.kind === "scan" ? [node.source] : [])))];
}

/** Changes whenever anything that the relation reads does. */
export async function versionOf(relation: Relation, action: Action): Promise<string> {
  const versions: (string | undefined)[] = [];
  for (const source of sourcesOf(relation)) versions.push(await source.version?.(action));
  return JSON.stringify(versions);
}

export async function pathsRead(relation: Relation, action: Action): Promise<string[]> {
  const paths: (readonly string[])[] = [];
  for (const source of sourcesOf(relation)) paths.push((await source.files?.(action)) ?? []);
  return [...new Set(paths.flat())];
}
