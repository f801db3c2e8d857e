// Dropping is one change to the catalog, so it happens whole or not at all. The files follow.
import { type RetiredEntry, retiring, type TableName } from "../catalog/index.js";
import { mayBeClone } from "../writer/borrowed-files.js";
import { forgetUnfinished } from "../writer/registration.js";
import {
  clearFolder,
  clearFolders,
  leftBy,
  retiredEntry,
  type Warehouse,
} from "../writer/retired-folders.js";

/** Drops the table or view if there is one, and finishes any earlier drop of that name. */
export async function dropEntry(warehouse: Warehouse, name: TableName): Promise<void> {
  await forgetUnfinished(warehouse, name);
  let retired: RetiredEntry | undefined;
  let freesClonedFiles = false;
  await warehouse.catalog.change((state) => {
    const entry = state.table(name);
    retired = entry?.kind === "table" && entry.managed ? retiredEntry(name, entry) : undefined;
    freesClonedFiles = entry?.kind === "table" && mayBeClone(entry);
    if (!entry) return [];
    return [{ name, entry: null }, ...(retired ? [retiring(retired.location, retired)] : [])];
  });
  if (retired) await clearFolder(warehouse, retired);
  await clearFolders(
    warehouse,
    (entry) => leftBy(name)(entry) || (freesClonedFiles && entry.outcome === "cloned"),
  );
}
