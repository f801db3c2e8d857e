// Where plain files may not go. What lies below the folder is judged in commit/survey.ts, as it is listed.
import {
  type Location,
  protectedAround,
  protectedPath,
  scratchWarehouses,
  type Surrounding,
  workingFolderIn,
} from "../../storage/index.js";

export interface Destination {
  readonly location: Location;
  readonly overwrites: boolean;
  /** It is a managed table's folder, reached by the table's name. */
  readonly managed: boolean;
  /** The folders of the managed tables, from the warehouse. */
  readonly tableFolders: () => Promise<readonly string[]>;
}

function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

async function isHarmless(
  { what, path, rest, own }: Surrounding,
  destination: Destination,
): Promise<boolean> {
  const { overwrites, managed } = destination;
  if (what === "Delta table" || own.some((folder) => isWithin(rest, folder))) return false;
  if (rest === "") return !overwrites && what !== "warehouse";
  // A schema location is often the folder that holds a job's input or output.
  if (what !== "warehouse") return !overwrites || what === "schema location";
  if (managed) return true;
  if (overwrites && !scratchWarehouses.has(path)) return false;
  const tables = await destination.tableFolders();
  return !tables.some((table) => isWithin(rest, table) || (overwrites && isWithin(table, rest)));
}

export async function requireUnprotected(destination: Destination): Promise<void> {
  const { location, overwrites } = destination;
  for (const folder of await protectedAround(location))
    if (!(await isHarmless(folder, destination))) throw protectedPath(location.path, folder, overwrites);
  const working = overwrites && (await workingFolderIn(location));
  if (working) throw protectedPath(location.path, working, overwrites);
}
