// What a write finds in the folders that it touches.
import {
  inParallel,
  type Location,
  protectedAround,
  protectedAt,
  protectedPath,
  readingWidth,
  selfAndParents,
  unescapePathName,
  workingFolderIn,
} from "../../storage/index.js";
import { isMarker, isScratch, markersIn, SUCCESS, withPartitionedParents } from "./markers.js";
import { onlyPartitions, type Scope } from "./scope.js";

const NAMES_TO_SAMPLE = 100;

export interface Survey {
  readonly markers: string[];
  /** The files and links to remove, relative to the write's folder. */
  readonly old: string[];
  /** Folders that may be empty afterwards. */
  readonly folders: string[];
  /** Hidden leftovers of other writes, which may still be running. */
  readonly scratch: string[];
}

/** Throws if the write would harm a table, a warehouse or a checkpoint among them. `replaces` is missing for an append. */
export async function survey(
  { storage, path: root }: Location,
  partitions: readonly (readonly string[])[],
  replaces: Scope | undefined,
): Promise<Survey> {
  // Locks come first: a listing in which a writer's lock is already gone may still lack its files.
  const found: Survey = {
    markers: await markersIn(storage, withPartitionedParents(root)),
    old: [],
    folders: [],
    scratch: [],
  };
  const fills = onlyPartitions(partitions);
  const scope = replaces ?? fills;

  /** A link is replaced like a file, unless new files go through it. */
  async function enterLink(path: string): Promise<void> {
    const around = (await protectedAround({ storage, path })).find(
      (folder) => !selfAndParents(root).includes(folder.path),
    );
    const threatened = around ?? (replaces && (await workingFolderIn({ storage, path })));
    if (threatened) throw protectedPath(path, threatened, replaces !== undefined);
  }

  async function visit(path: string, names: readonly string[], isWhole: boolean): Promise<void> {
    const entries =
      isWhole && !replaces ? await storage.list(path, "_", NAMES_TO_SAMPLE) : await storage.list(path);
    const threatened = await protectedAt(
      { storage, path },
      entries.map(({ name }) => name),
    );
    if (threatened && (replaces || threatened.what === "Delta table"))
      throw protectedPath(root, threatened, replaces !== undefined);
    await inParallel(entries, readingWidth(storage), async ({ name, kind, path: child }) => {
      if (isMarker(name)) return path !== root && found.markers.push(child);
      if (isScratch(name)) return found.scratch.push(child);
      if ((isWhole && !replaces) || child === `${root}/${SUCCESS}`) return;
      const below = [...names, unescapePathName(name)];
      const share = isWhole ? "all" : scope(below);
      if (share === "none") return;
      if (kind === "folder") found.folders.push(child);
      else if (kind === "link" && (share === "part" || fills(below) !== "none")) await enterLink(child);
      else return replaces && share === "all" && found.old.push(child.slice(root.length + 1));
      return visit(child, below, share === "all");
    });
  }

  await visit(root, [], replaces ? replaces([]) === "all" : fills([]) === "all");
  return found;
}
