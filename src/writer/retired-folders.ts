// A managed table's name appears after its files and goes before them. In between the catalog holds the folder as
// retired, so whoever is still deleting there, however slowly, cannot reach a new table's files.
import { isDeepStrictEqual } from "node:util";
import {
  type Catalog,
  type RetiredEntry,
  retiring,
  type TableEntry,
  type TableName,
} from "../catalog/index.js";
import { quoteNames, warn } from "../errors/index.js";
import { withoutCancellation } from "../settings/run-scope.js";
import { deleteTableFiles, type Remains } from "./delete-table-files.js";

export interface Warehouse {
  readonly catalog: Catalog;
  readonly clock: () => number;
}

/** The entry for a table's folder, with the caller as its one worker. */
export function retiredEntry(table: TableName, { location, format }: TableEntry): RetiredEntry {
  return { kind: "retired", location, table, format, workers: 1 };
}

function leave(catalog: Catalog, location: string, remains: Remains | undefined): Promise<void> {
  return catalog.change((state) => {
    const entry = state.retired(location);
    if (!entry) return [];
    const workers = entry.workers - 1;
    if (!remains) return [retiring(location, { ...entry, workers })];
    const outcome = remains.cloned.length > 0 ? "cloned" : "cleared";
    const isFree = workers === 0 && outcome === "cleared" && remains.foreign.length === 0;
    return [retiring(location, isFree ? null : { ...entry, workers, outcome })];
  });
}

/** Deletes the table's files, as one of the folder's workers. The last to leave an empty folder frees it. */
export function clearFolder({ catalog, clock }: Warehouse, entry: RetiredEntry): Promise<void> {
  return withoutCancellation(async () => {
    let remains: Remains | undefined;
    try {
      remains = await deleteTableFiles(catalog, entry, clock());
    } finally {
      await leave(catalog, entry.location, remains);
    }
    if (remains.foreign.length === 0) return;
    warn(
      "DROP_TABLE_FILES_KEPT",
      `The folder of ${quoteNames(entry.table)} stays, because it holds what is not the table's, such as ${remains.foreign[0]}.`,
    );
  });
}

/** Joins the work on each retired folder that is `due`. */
export async function clearFolders(
  warehouse: Warehouse,
  due: (entry: RetiredEntry) => boolean,
): Promise<void> {
  const { catalog } = warehouse;
  for (const { location } of (await catalog.current()).all("retired").filter(due)) {
    let joined: RetiredEntry | undefined;
    await catalog.change((state) => {
      const entry = state.retired(location);
      joined = entry && due(entry) ? { ...entry, workers: entry.workers + 1 } : undefined;
      return joined ? [retiring(location, joined)] : [];
    });
    if (joined) await clearFolder(warehouse, joined);
  }
}

/** Accepts the folders that a DROP or CREATE of this name left when it was cut short. */
export function leftBy(name: TableName): (entry: RetiredEntry) => boolean {
  return ({ table, outcome }) => outcome === undefined && isDeepStrictEqual(table, name);
}
