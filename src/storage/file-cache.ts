// Local copies of objects, for this process. A copy never changes, and is handed out only once it is whole.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { warn } from "../errors/index.js";
import type { Settings } from "../settings/settings.js";
import { storageError } from "./local-errors.js";

const SIZE_KEY = "lakeframe.s3.cacheSize";
/** What the smallest file takes on a disk. It also bounds the number of copies. */
const BLOCK_BYTES = 4096;

export interface Copy<Facts = unknown> {
  readonly localPath: string;
  readonly facts: Facts;
}

/** How to get one copy. Copies of one `source` and `variant` are the same. */
export interface Recipe<Facts> {
  readonly source: string;
  readonly variant: string;
  /** Ends the copy's name, since the engine tells a compression from that. */
  readonly extension?: string;
  /** Writes the file. It calls `reserve` with the file's size first. */
  readonly make: (localPath: string, reserve: (bytes: number) => void) => Promise<Facts>;
}

interface Slot {
  readonly source: string;
  readonly variant: string;
  readonly localPath: string;
  bytes: number;
  holders: number;
  making?: Promise<unknown>;
  copy?: Copy;
}

class FileCache {
  limit = Infinity;
  bytes = 0;
  readonly #bySource = new Map<string, Map<string, Slot>>();
  /** Those that nobody holds, the longest unused first. */
  readonly #idle = new Set<Slot>();
  #folder: string | undefined;
  #count = 0;
  #hasWarned = false;

  /** In a process that lives long, the system may have cleaned the temporary folder. */
  slotsOf(source: string): ReadonlyMap<string, Slot> | undefined {
    for (const slot of this.#bySource.get(source)?.values() ?? [])
      if (this.#idle.has(slot) && !existsSync(slot.localPath)) this.#remove(slot);
    return this.#bySource.get(source);
  }

  #newPath(extension: string): string {
    if (!this.#folder || !existsSync(this.#folder)) {
      const folder = (this.#folder = newCacheFolder());
      process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    }
    return path.join(this.#folder, `${++this.#count}-copy${extension}`);
  }

  /** Starts making a copy. Its slot is gone again if that fails. */
  add({ source, variant, extension = "", make }: Recipe<unknown>): Slot {
    const slot: Slot = { source, variant, localPath: this.#newPath(extension), bytes: 0, holders: 0 };
    this.#bySource.set(source, (this.#bySource.get(source) ?? new Map<string, Slot>()).set(variant, slot));
    const reserve = (bytes: number): void => {
      slot.bytes = Math.max(bytes, BLOCK_BYTES);
      this.bytes += slot.bytes;
      this.trim();
      if (this.bytes > this.limit) this.#warnOnce();
    };
    slot.making = make(slot.localPath, reserve).then(
      (facts) => (slot.copy = { localPath: slot.localPath, facts }),
      (error: unknown) => {
        this.#remove(slot);
        throw error;
      },
    );
    return slot;
  }

  #warnOnce(): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    warn(
      "S3_CACHE_EXCEEDED",
      `The running queries need more of their files than ${SIZE_KEY} allows (${this.limit} bytes). They keep them in ${this.#folder} until they end; a later query will fetch them again.`,
    );
  }

  hold(slot: Slot): void {
    slot.holders++;
    this.#idle.delete(slot);
  }

  letGo(slot: Slot): void {
    if (--slot.holders === 0 && slot.copy) this.#idle.add(slot);
  }

  trim(): void {
    for (const slot of this.#idle) {
      if (this.bytes <= this.limit) return;
      this.#remove(slot);
    }
  }

  #remove(slot: Slot): void {
    const siblings = this.#bySource.get(slot.source)!;
    siblings.delete(slot.variant);
    if (siblings.size === 0) this.#bySource.delete(slot.source);
    this.#idle.delete(slot);
    this.bytes -= slot.bytes;
    rmSync(slot.localPath, { force: true });
  }
}

const cache = new FileCache();

/** Keeps the copies that one piece of work uses from being removed, until it is released. */
export class Lease {
  readonly #held = new Set<Slot>();
  #released = false;

  constructor(private readonly settings: Settings) {}

  static async during<Result>(settings: Settings, work: (lease: Lease) => Promise<Result>): Promise<Result> {
    const lease = new Lease(settings);
    try {
      return await work(lease);
    } finally {
      lease.release();
    }
  }

  /** For copies that are needed only while `work` runs. */
  briefly<Result>(work: (lease: Lease) => Promise<Result>): Promise<Result> {
    return Lease.during(this.settings, work);
  }

  #hold(slot: Slot): void {
    if (!this.#held.has(slot)) cache.hold(slot);
    this.#held.add(slot);
  }

  /** The cached copy, or else a new one. */
  async obtain<Facts>(recipe: Recipe<Facts>): Promise<Copy<Facts>> {
    cache.limit = this.settings.value(SIZE_KEY);
    for (;;) {
      const known = cache.slotsOf(recipe.source)?.get(recipe.variant);
      const slot = known ?? cache.add(recipe);
      // The wait has a hold of its own, since the lease may be released meanwhile.
      cache.hold(slot);
      try {
        await slot.making;
        if (!this.#released) this.#hold(slot);
        return slot.copy as Copy<Facts>;
      } catch (error) {
        // Another's attempt may have failed for reasons of its own, such as being cancelled.
        if (!known) throw error;
      } finally {
        cache.letGo(slot);
      }
    }
  }

  /** The finished copies of a source that are of use to the caller. */
  borrow<Facts>(source: string, isUseful: (facts: Facts) => boolean, most = Infinity): Copy<Facts>[] {
    const slots = [...(cache.slotsOf(source)?.values() ?? [])]
      .filter(({ copy }) => copy && isUseful(copy.facts as Facts))
      .slice(0, most);
    for (const slot of slots) this.#hold(slot);
    return slots.map(({ copy }) => copy as Copy<Facts>);
  }

  release(): void {
    this.#released = true;
    for (const slot of this.#held) cache.letGo(slot);
    this.#held.clear();
    cache.trim();
  }
}

function newCacheFolder(): string {
  try {
    return mkdtempSync(path.join(tmpdir(), "lakeframe-cache-"));
  } catch (error) {
    throw storageError("write", tmpdir(), error);
  }
}
