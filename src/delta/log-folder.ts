// PROTOCOL.md, "File Types": the names in `_delta_log`, and reading commits by version.
import { inParallel, type Storage } from "../storage/index.js";
import { type LogAction, parseActions } from "./actions.js";
import { missingCommit } from "./errors.js";

const PARALLEL_READS = 32;
/** The names that an object store lists in one request. */
export const FIRST_PAGE = 1000;
const COMMIT = /^\d{20}\.json$/;
const COMPACTION = /^\d{20}\.(\d{20})\.compacted\.json$/;
const CHECKPOINT = /^\d{20}\.checkpoint\.(?:parquet|\d{10}\.(\d{10})\.parquet|[\w-]+\.(?:json|parquet))$/;

export interface Checkpoint {
  readonly version: number;
  /** The paths of all its parts. */
  readonly files: readonly string[];
}

/** Each list is in ascending order of version. */
export interface Listing {
  readonly commits: readonly number[];
  /** Only those that have all their parts. */
  readonly checkpoints: readonly Checkpoint[];
  readonly compactions: readonly { readonly from: number; readonly to: number; readonly file: string }[];
  /** Everything that is named for a version, checksums too. */
  readonly names: readonly string[];
}

export function versionName(version: number): string {
  return String(version).padStart(20, "0");
}

export function versionOfName(name: string): number {
  return Number(name.slice(0, 20));
}

export function versionsFrom(first: number, last: number): number[] {
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, index) => first + index);
}

/** The oldest commit that counts. A clean-up that was cut short may have left older ones, before a gap. */
export function firstKeptCommit({ commits, checkpoints, compactions }: Listing): number | undefined {
  const newest = checkpoints.at(-1)?.version ?? -1;
  for (let index = commits.length - 1; index > 0; index--) {
    const [before, version] = [commits[index - 1], commits[index]];
    if (version === before + 1 || version > newest) continue;
    if (!compactions.some(({ from, to }) => from <= before + 1 && to >= version - 1)) return version;
  }
  return commits[0];
}

/** Like `Promise.all` over a map, with few enough calls at once that no limit on open files is reached. */
export function readEach<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return inParallel(items, PARALLEL_READS, (item) => read(item));
}

/** `flat()` is many times slower on long arrays. */
export function concatenated<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const all: Item[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

export class LogFolder {
  constructor(
    readonly storage: Storage,
    readonly path: string,
  ) {}

  get sidecars(): string {
    return `${this.path}/_sidecars`;
  }

  commitPath(version: number): string {
    return `${this.path}/${versionName(version)}.json`;
  }

  /** The version that `_last_checkpoint` names. It may be stale or damaged, so it only says where to start listing. */
  async hintedVersion(): Promise<number | undefined> {
    const bytes = await this.storage.read(`${this.path}/_last_checkpoint`);
    try {
      const { version } = JSON.parse(new TextDecoder().decode(bytes)) as { version: number };
      return Number.isSafeInteger(version) && version > 0 ? version : undefined;
    } catch {
      return undefined;
    }
  }

  /** The files of versions from `first` on, or the first `limit` of them. */
  async list(first = 0, limit?: number): Promise<Listing> {
    const listed = await this.storage.listNames(this.path, versionName(first), limit);
    const names = listed.filter((name) => /^\d{20}\./.test(name));
    const compactions = names.flatMap((name) => {
      const to = COMPACTION.exec(name)?.[1];
      return to ? [{ from: versionOfName(name), to: Number(to), file: `${this.path}/${name}` }] : [];
    });
    const commits = names.filter((name) => COMMIT.test(name)).map(versionOfName);
    return { commits, checkpoints: this.#completeCheckpoints(names), compactions, names };
  }

  #completeCheckpoints(names: readonly string[]): Checkpoint[] {
    const complete: Checkpoint[] = [];
    const partial = new Map<string, string[]>();
    for (const name of names) {
      const match = CHECKPOINT.exec(name);
      if (!match) continue;
      const [version, parts] = [versionOfName(name), match[1]];
      const key = parts ? `${version}/${parts}` : name;
      const files = partial.get(key) ?? [];
      partial.set(key, files);
      files.push(`${this.path}/${name}`);
      if (files.length === Number(parts ?? 1)) complete.push({ version, files });
    }
    return complete;
  }

  /** The actions of a commit or a compaction. */
  async readActions(file: string): Promise<LogAction[]> {
    const bytes = await this.storage.read(file);
    if (!bytes) throw missingCommit(file);
    return parseActions(bytes, file);
  }
}
