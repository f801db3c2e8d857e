// A shallow clone names its source's files. Those of the catalog's clones are never deleted with, or from, the source.
import type { Catalog, TableEntry } from "../catalog/index.js";
import { DeltaLog, isStorageError, readEach, retainedPaths } from "../delta/index.js";
import { PySparkException, warn } from "../errors/index.js";
import { canonicalPath, type Location } from "../storage/index.js";

export function mayBeClone({ format, ownsFiles }: TableEntry): boolean {
  return format === "delta" && !ownsFiles;
}

async function borrowedBy(
  catalog: Catalog,
  entry: TableEntry,
  source: Location,
  now: number,
): Promise<string[]> {
  const location = catalog.locationOf(entry);
  const root = canonicalPath(location.path);
  if (root === canonicalPath(source.path) || !location.storage.remote !== !source.storage.remote) return [];
  const table = await DeltaLog.of(location).find();
  if (!table) return [];
  const paths = retainedPaths(table, now - table.property("deletedFileRetentionDuration"));
  return paths.filter((path) => !canonicalPath(path).startsWith(`${root}/`));
}

/** The paths outside their own folders that the catalog's other tables need. */
export async function borrowedPaths(catalog: Catalog, source: Location, now: number): Promise<string[]> {
  const tables = (await catalog.current()).all("table").filter(mayBeClone);
  const paths = await readEach(tables, (entry) =>
    borrowedBy(catalog, entry, source, now).catch((error: unknown) => {
      // One table that stays unreadable must not stop the upkeep of all the others.
      if (!(error instanceof PySparkException) || (entry.managed && isStorageError(error))) throw error;
      warn(
        "DELTA_CLONE_NOT_CHECKED",
        `It is unknown whether ${entry.location} is a clone of ${source.path}: ${error.message}`,
      );
      return [];
    }),
  );
  return paths.flat();
}
