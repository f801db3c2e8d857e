// A reader passes over the files that lie beside partition folders, so a write must not put the two together.
import { AnalysisException, quoteName, showValue } from "../../errors/index.js";
import { type Location, unescapePathName } from "../../storage/index.js";

const NAMES_TO_SAMPLE = 200;
/** Sorts after Hadoop's checksums, which would fill the sample. */
const AFTER_HIDDEN = "/";

/** The partition columns of the files that were written to a folder, or undefined if it has none. */
async function layoutOf({ storage, path }: Location): Promise<string[] | undefined> {
  const entries = await storage.list(path, AFTER_HIDDEN, NAMES_TO_SAMPLE);
  for (const entry of entries) {
    const column = entry.kind === "folder" ? /^([^=]+)=./s.exec(entry.name)?.[1] : undefined;
    const below = column && (await layoutOf({ storage, path: entry.path }));
    if (below) return [unescapePathName(column), ...below];
  }
  return entries.some(({ kind, name }) => kind === "file" && name.startsWith("part-")) ? [] : undefined;
}

/** For a write that is meant to leave some of the folder's rows. */
export async function requireSameLayout(location: Location, partitionBy: readonly string[]): Promise<void> {
  const existing = await layoutOf(location);
  if (!existing || existing.length > 0 === partitionBy.length > 0) return;
  const described = (names: readonly string[]): string =>
    names.length > 0 ? `partitioned by ${names.map(quoteName).join(", ")}` : "not partitioned";
  throw new AnalysisException(
    "PARTITION_LAYOUT_MISMATCH",
    `The files in ${showValue(location.path)} are ${described(existing)}, but the new ones are ${described(partitionBy)}, so rows would be lost. Partition them alike, or overwrite with partitionOverwriteMode=static.`,
    { parameters: { path: location.path } },
  );
}
