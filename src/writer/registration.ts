// A new table's name and folder. A managed Delta table is registered before its first commit, and exists from that commit on.
import { isDeepStrictEqual } from "node:util";
import {
  type Catalog,
  type CatalogState,
  retiring,
  type TableEntry,
  type TableName,
} from "../catalog/index.js";
import { OUTCOME_UNKNOWN, showsFirstWrite } from "../delta/index.js";
import { AnalysisException, quoteNames, SparkException } from "../errors/index.js";
import { holdsDeltaLog, isDelta } from "../reader/tables.js";
import type { Location } from "../storage/index.js";
import { clearFolder, retiredEntry, type Warehouse } from "./retired-folders.js";

interface HasCatalog {
  readonly catalog: Catalog;
}

export function tableExists(name: readonly string[]): AnalysisException {
  return new AnalysisException(
    "TABLE_OR_VIEW_ALREADY_EXISTS",
    `${quoteNames(name)} exists already. Choose another name, append to it, or replace it.`,
    { parameters: { relationName: quoteNames(name) } },
  );
}

export function register(session: HasCatalog, name: TableName, entry: TableEntry): Promise<void> {
  return session.catalog.change((state) => {
    const known = state.table(name);
    if (known && (known.kind === "view" || known.location !== entry.location)) throw tableExists(name);
    // Another writer has made the table and renamed it meanwhile.
    if (!known && entry.managed && state.usesFolder(entry.location)) throw tableExists(name);
    return JSON.stringify(known) === JSON.stringify(entry) ? [] : state.creating(name, entry);
  });
}

/**
 * Frees the name of a managed table whose creation failed. Should that creation still be running, either its commit is
 * seen here afterwards, or it sees that its name is gone when it registers again.
 */
export async function forgetUnfinished(session: HasCatalog, name: TableName): Promise<void> {
  const { catalog } = session;
  const entry = (await catalog.current()).table(name);
  if (entry?.kind !== "table" || !entry.managed || !isDelta(entry.format)) return;
  const location = catalog.locationOf(entry);
  if (await holdsDeltaLog(location)) return;
  await catalog.change((state) => (state.table(name) === entry ? [{ name, entry: null }] : []));
  if (await holdsDeltaLog(location)) return register(session, name, entry);
  if ((await location.storage.listNames(location.path)).length === 0) return;
  // The creation counts as the folder's worker.
  await catalog.change((state) =>
    state.usesFolder(entry.location) ? [] : [retiring(entry.location, retiredEntry(name, entry))],
  );
}

/**
 * Creates a managed table of plain files. `write` fills the folder and gives the entry; the name appears after that.
 * False where another process took the folder or the name first.
 */
export async function createManagedPlain(
  warehouse: Warehouse,
  name: TableName,
  entry: TableEntry,
  write: () => Promise<TableEntry>,
): Promise<boolean> {
  const { catalog } = warehouse;
  const reserved = retiredEntry(name, entry);
  let hasLost = false;
  await catalog.change((state) => {
    hasLost = state.usesFolder(entry.location);
    return hasLost ? [] : [retiring(entry.location, reserved)];
  });
  if (hasLost) return false;
  const isBeaten = (state: CatalogState): boolean =>
    state.has(name) || !isDeepStrictEqual(state.retired(entry.location), reserved);
  let written: TableEntry;
  try {
    written = await write();
  } catch (error) {
    // A winner deletes this folder's files, which may be why the write failed.
    hasLost = await catalog.current().then(isBeaten, () => false);
    await clearFolder(warehouse, reserved).catch(() => undefined);
    if (hasLost) return false;
    throw error;
  }
  await catalog.change((state) => {
    hasLost = isBeaten(state);
    return hasLost ? [] : [retiring(entry.location, null), ...state.creating(name, written)];
  });
  if (hasLost) await clearFolder(warehouse, reserved);
  return !hasLost;
}

export function writtenButUnnamed(name: TableName, { path }: Location, cause: unknown): SparkException {
  return new SparkException(
    OUTCOME_UNKNOWN,
    `The table at ${path} is committed, but the catalog may not have recorded its name ${quoteNames(name)}. ` +
      "Do not write its rows again: name it with CREATE TABLE IF NOT EXISTS ... LOCATION and no query.",
    { parameters: { path }, cause },
  );
}

export function locationInUse(name: readonly string[], { path }: Location): AnalysisException {
  return new AnalysisException(
    "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
    `${quoteNames(name)} cannot be created, because ${path} holds files already. Remove them, or adopt them ` +
      "with CONVERT TO DELTA or with CREATE TABLE ... LOCATION and no query.",
  );
}

/** DROP TABLE could not tell a managed table's files from others of their kind. */
export async function requireVacant(
  { catalog }: HasCatalog,
  name: TableName,
  entry: TableEntry,
): Promise<void> {
  const location = catalog.locationOf(entry);
  // The order matters: whoever fills the folder has told the catalog before.
  if ((await location.storage.listNames(location.path)).length === 0) return;
  const state = await catalog.current();
  if (!state.has(name) && !state.retired(entry.location)) throw locationInUse(name, location);
}

/** Whether the folder holds visible files that no Delta writer has come to. */
export async function holdsStrayFiles({ storage, path }: Location): Promise<boolean> {
  const entries = await storage.list(path);
  return entries.some(({ name }) => !/^[._]/.test(name)) && !showsFirstWrite(entries);
}
