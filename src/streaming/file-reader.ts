// Watches a folder. Each file is read once, known by its path, whatever its age; one that changes afterwards stops the stream.
import type { Source } from "../engine/index.js";
import { AnalysisException, SparkException } from "../errors/index.js";
import type { DataFile, KnownFiles, Listing } from "../files/index.js";
import { Notices, showPath } from "../files/notices.js";
import type { Location } from "../storage/index.js";
import { fileChanged, FileChanges } from "./file-changes.js";
import { Allowance, type Rate, UNLIMITED } from "./rate.js";
import { type Seen, type SeenAs, type SeenFile, SeenFiles } from "./seen-files.js";
import type { Offset, Slice, StreamReader } from "./source.js";

/** Between two listings of the whole folder, only new names and the files read last are looked up. */
const FULL_LISTING_MS = 10_000;
const WATCHED_FILES = 32;

export interface WatchedFolder {
  readonly path: string;
  readonly rate: Rate;
  readonly latestFirst: boolean;
  readonly includeExistingFiles: boolean;
  readonly ignoreMissingFiles: boolean;
  /** A file that changes is read again, whole. */
  readonly allowOverwrites: boolean;
  readonly clock: () => number;
  list(isKnown?: KnownFiles): Promise<Listing>;
  /** The rows of exactly these files. */
  read(listing: Listing): Promise<Source>;
}

interface FileOffset extends Offset, Seen {
  readonly kind: "files";
  readonly path: string;
  /** How many files have been read in all. */
  readonly count: number;
}

export class FileReader implements StreamReader<FileOffset> {
  readonly #seen: SeenFiles;
  readonly #notices = new Notices();
  readonly #changes = new FileChanges();
  #frozen: Listing | undefined;
  #lastFull: { readonly at: number; readonly layout: string } | undefined;

  constructor(
    private readonly folder: WatchedFolder,
    checkpoint: Location | undefined,
  ) {
    this.#seen = new SeenFiles(checkpoint);
  }

  async begin(earlier: FileOffset | undefined): Promise<FileOffset> {
    const { path, includeExistingFiles } = this.folder;
    const start: FileOffset = { kind: "files", path, count: 0, archive: 0, recent: [] };
    if (includeExistingFiles) return start;
    if (earlier) return earlier;
    const { files } = await this.folder.list();
    return { ...start, recent: files.map((file) => [file.path, file.size, this.folder.clock()]) };
  }

  async freeze(): Promise<void> {
    this.#frozen = await this.#listAll();
  }

  async next(start: FileOffset, limited: boolean): Promise<Slice<FileOffset>> {
    this.#requireSameFolder(start);
    const seenAs = await this.#seen.lookUp(start);
    const listing = this.#frozen ?? (await this.#listNew(start, seenAs));
    const allowance = new Allowance(limited ? this.folder.rate : UNLIMITED);
    const files: DataFile[] = [];
    for (const file of await this.#newFiles(listing, seenAs)) {
      if (allowance.isSpent) break;
      allowance.spend(file);
      files.push(file);
    }
    const source = await this.folder.read({ files, partitionNames: listing.partitionNames });
    if (files.length === 0) return { end: start, source, isEmpty: true, rowCount: 0 };
    const present = async (): Promise<readonly DataFile[]> => (await this.#listAll()).files;
    const seen = await this.#seen.with(start, await this.#asSeen(files), present, this.folder.clock());
    return { end: { ...start, ...seen, count: start.count + files.length }, source, isEmpty: false };
  }

  async replay(start: FileOffset, end: FileOffset, unreadable: boolean): Promise<Slice<FileOffset>> {
    this.#requireSameFolder(end);
    const { files: present, partitionNames } = await this.#listAll();
    const byPath = new Map(present.map((file) => [file.path, file]));
    const earlier = end.recent.slice(0, end.recent.length - (end.count - start.count));
    const planned = end.recent.slice(earlier.length);
    const files = planned.flatMap(([path]) => {
      if (byPath.has(path) || this.folder.ignoreMissingFiles || unreadable) return byPath.get(path) ?? [];
      throw new SparkException(
        "FAILED_READ_FILE.FILE_NOT_EXIST",
        `${showPath({ path })} belongs to a batch that did not finish, and is gone. Put it back, or set the option ignoreMissingFiles to true to go on without it.`,
        { parameters: { path } },
      );
    });
    const source = await this.folder.read({ files, partitionNames });
    // The sink may have the batch already, so a change to one of its files must still be found afterwards.
    if (!unreadable) return { end, source, isEmpty: false };
    const recent = [...earlier, ...(await this.#asSeen(files))];
    return { end: { ...end, recent, count: start.count + files.length }, source, isEmpty: false };
  }

  show({ count }: FileOffset): Record<string, unknown> {
    return { filesRead: count };
  }

  #asSeen(files: readonly DataFile[]): Promise<SeenFile[]> {
    return this.#changes.record(files, this.folder.clock());
  }

  #requireSameFolder(offset: FileOffset): void {
    if (offset.path !== this.folder.path) {
      throw new AnalysisException(
        "STREAMING_CHECKPOINT_MISMATCH",
        `The checkpoint has read ${showPath(offset)}, not ${showPath(this.folder)}. Give this query a checkpointLocation of its own.`,
      );
    }
  }

  /** Has at least the files that have not been read. */
  async #listNew({ recent }: Seen, seenAs: SeenAs): Promise<Listing> {
    const full = this.#lastFull;
    if (!full || performance.now() - full.at > FULL_LISTING_MS) return this.#listAll();
    const watched = new Set(recent.slice(-WATCHED_FILES).map(([path]) => path));
    const listing = await this.folder.list((path) => !watched.has(path) && seenAs(path) !== undefined);
    // Which files count depends on the partition folders of them all.
    return listing.files.length === 0 || listing.partitionNames.join("/") === full.layout
      ? listing
      : this.#listAll();
  }

  async #listAll(): Promise<Listing> {
    const listing = await this.folder.list();
    this.#lastFull = { at: performance.now(), layout: listing.partitionNames.join("/") };
    const [path] = listing.passedOver ?? [];
    if (path)
      this.#notices.once(
        "FILES_PASSED_OVER",
        "",
        `As in Spark, ${showPath({ path })} is not read. Set the option recursiveFileLookup to read subfolders.`,
      );
    return listing;
  }

  /** In the order of reading. An empty file may be one that is about to be written, so it waits. */
  async #newFiles({ files }: Listing, seenAs: SeenAs): Promise<DataFile[]> {
    const fresh: DataFile[] = [];
    for (const file of files) {
      const seen = seenAs(file.path);
      const isNew = !seen || seen[1] === 0;
      if (!isNew && this.#changes.looksSame(file, seen)) continue;
      if (!isNew && !(await this.#changes.hasChanged(file, seen))) continue;
      if (!isNew && !this.folder.allowOverwrites) throw fileChanged(file, seen);
      if (file.size > 0) fresh.push(file);
    }
    fresh.sort((a, b) => a.modified - b.modified || (a.path < b.path ? -1 : 1));
    return this.folder.latestFirst ? fresh.reverse() : fresh;
  }
}
