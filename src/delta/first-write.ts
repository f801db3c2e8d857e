// A new table's log would hide the Parquet files that are in its folder, unless an unfinished first write made them.
import { randomUUID } from "node:crypto";
import { AnalysisException } from "../errors/index.js";
import type { Entry, Location } from "../storage/index.js";
import { listFolders, visibleFiles, writersFiles } from "./table-folder.js";

const MARK = ".creating-";
const PARQUET = /\.(parquet|parq|pq)$/i;

/** Whether these entries of a folder show that a Delta writer has begun there. Spark begins with the log's folder. */
export function showsFirstWrite(entries: readonly Pick<Entry, "name">[]): boolean {
  return entries.some(({ name }) => name.startsWith(MARK) || name === "_delta_log");
}

export async function refuseForeignParquet(location: Location): Promise<void> {
  const folders = await listFolders(location);
  const found = folders.flatMap(visibleFiles).filter(({ name }) => PARQUET.test(name));
  if (found.length === 0) return;
  // Listed again, because a racing writer makes its mark before its files, and its log before it removes the mark.
  const hasBegun = showsFirstWrite([...folders[0].entries, ...(await location.storage.list(location.path))]);
  const own = new Set(hasBegun ? folders.flatMap((folder) => writersFiles(folder)) : []);
  const foreign = found.find((file) => !own.has(file));
  if (!foreign) return;
  throw new AnalysisException(
    "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
    `No Delta table can be created at ${location.path}, because it holds Parquet files that the table would leave ` +
      `out, such as ${foreign.path}. Choose another folder, or adopt them with CONVERT TO DELTA.`,
    { parameters: { tableLocation: location.path } },
  );
}

/** Marks the folder of a new table. Gives the mark, which must last while uncommitted files may. */
export async function markFirstWrite(location: Location): Promise<string> {
  const mark = `${location.path}/${MARK}${randomUUID()}.tmp`;
  await location.storage.put(mark, new Uint8Array());
  return mark;
}
