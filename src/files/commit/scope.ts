// Which of a folder's partitions an overwrite replaces.
import type { Settings } from "../../settings/settings.js";
import { partitionFolders, unescapePathName } from "../../storage/index.js";

/** How much a write replaces of the folder that these names lead to. They are unescaped, as in `day=1/2`. */
export type Scope = (names: readonly string[]) => "all" | "part" | "none";

function keyOf(names: readonly string[]): string {
  return names.map(encodeURIComponent).join("/");
}

/** `partitions` are lists of escaped folder names. */
export function onlyPartitions(partitions: readonly (readonly string[])[]): Scope {
  const unescaped = partitions.map((folders) => folders.map(unescapePathName));
  const leading = new Set(
    unescaped.flatMap((names) => names.map((_, index) => keyOf(names.slice(0, index + 1)))),
  );
  return (names) => {
    if (names.length > 0 && !leading.has(keyOf(names))) return "none";
    return names.length === partitions[0]?.length ? "all" : "part";
  };
}

/** The partitions that have the given values, and any in the other columns. */
export function matchingPartitions(
  names: readonly string[],
  given: ReadonlyMap<string, string | null>,
  settings: Settings,
): Scope {
  const wanted = names.map((name) => {
    const key = [...given.keys()].find((other) => settings.sameName(name, other));
    return key === undefined ? undefined : unescapePathName(partitionFolders([name], [given.get(key)!])[0]);
  });
  const depth = wanted.findLastIndex((folder) => folder !== undefined) + 1;
  return (folders) => {
    const matches = folders.every((folder, index) =>
      wanted[index] === undefined ? folder.includes("=") : folder === wanted[index],
    );
    if (!matches) return "none";
    return folders.length === depth ? "all" : "part";
  };
}
