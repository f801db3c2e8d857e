// Where plain files may not go. What lies below the folder is judged in commit/survey.ts, as it is listed.
import {
  type Location,
  protectedAround,
  protectedPath,
  WAREHOUSE,
  workingFolderIn,
} from "../storage/index.js";

export interface Destination {
  readonly location: Location;
  readonly overwrites: boolean;
  /** It is a managed table's folder, reached by the table's name. */
  readonly managed: boolean;
  /** Whether a managed table has this folder, given from the warehouse. */
  readonly isTableFolder: (folder: string) => Promise<boolean>;
}

async function leadsThroughTable(rest: string, { isTableFolder }: Destination): Promise<boolean> {
  const names = rest.split("/");
  for (let length = 1; length <= names.length; length++)
    if (await isTableFolder(names.slice(0, length).join("/"))) return true;
  return false;
}

export async function requireUnprotected(destination: Destination): Promise<void> {
  const { location, overwrites, managed } = destination;
  for (const folder of await protectedAround(location)) {
    // Files that are only added harm a warehouse nowhere but among a table's own.
    const isHarmless =
      folder.what === WAREHOUSE &&
      folder.rest !== "" &&
      (managed || (!overwrites && !(await leadsThroughTable(folder.rest, destination))));
    if (!isHarmless) throw protectedPath(location.path, folder, overwrites);
  }
  const working = overwrites && (await workingFolderIn(location));
  if (working) throw protectedPath(location.path, working, overwrites);
}
