// Which files a stream has read. The offset holds the latest; the rest lie in an archive that is rewritten now and then.
import type { Location } from "../storage/index.js";
import { damagedCheckpoint, readJson } from "./checkpoint.js";

const MAX_RECENT = 200;
/** A file that has left the folder is forgotten this long after it was read. */
const MEMORY_MS = 7 * 24 * 3_600_000;

/** The last two are missing for a file that was passed over, or that format 1 recorded. */
export type SeenFile = readonly [
  path: string,
  size: number,
  readAt: number,
  modified?: number,
  digest?: string,
];

/** How a file was when it was read, or undefined for a new one. */
export type SeenAs = (path: string) => SeenFile | undefined;

export interface Seen {
  /** The archive's number; 0 before the first. */
  readonly archive: number;
  readonly recent: readonly SeenFile[];
}

function byPath(files: readonly SeenFile[]): Map<string, SeenFile> {
  return new Map(files.map((file) => [file[0], file]));
}

export class SeenFiles {
  #number = 0;
  #archived = new Map<string, SeenFile>();

  /** Without a folder the archive is only in memory. */
  constructor(private readonly folder: Location | undefined) {}

  #location(number: number): Location | undefined {
    return this.folder && { ...this.folder, path: `${this.folder.path}/${number}.json` };
  }

  async lookUp({ archive, recent }: Seen): Promise<SeenAs> {
    const location = this.#location(archive);
    if (location && archive !== this.#number) {
      const files = await readJson<SeenFile[]>(location);
      if (!Array.isArray(files)) throw damagedCheckpoint(location.path);
      [this.#number, this.#archived] = [archive, byPath(files)];
    }
    const latest = byPath(recent);
    return (path) => latest.get(path) ?? this.#archived.get(path);
  }

  /** `seen` with `added` as the last of its recent files. `lookUp` must have been called for it. */
  async with(
    seen: Seen,
    added: readonly SeenFile[],
    present: () => Promise<readonly { path: string }[]>,
    now: number,
  ): Promise<Seen> {
    if (seen.recent.length < MAX_RECENT) return { archive: seen.archive, recent: [...seen.recent, ...added] };
    const paths = new Set((await present()).map(({ path }) => path));
    const kept = [...byPath([...this.#archived.values(), ...seen.recent]).values()].filter(
      ([path, , readAt]) => paths.has(path) || now - readAt < MEMORY_MS,
    );
    const archive = seen.archive + 1;
    // The archive of `seen` stays, since the checkpoint names it until the new offset is saved.
    const [next, obsolete] = [this.#location(archive), this.#location(archive - 2)];
    await next?.storage.put(next.path, Buffer.from(JSON.stringify(kept)));
    await obsolete?.storage.delete(obsolete.path);
    [this.#number, this.#archived] = [archive, byPath(kept)];
    return { archive, recent: added };
  }
}
