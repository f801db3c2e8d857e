// Writers of one folder take turns. Each puts a lock and then looks for others', so of two at least one sees the other
// and steps back. That needs no hard links and no conditional put.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfCancelled } from "../../settings/run-scope.js";
import type { Location } from "../../storage/index.js";
import { abandon, isAlive, newOwner, type Owner } from "../../storage/owner.js";
import { MARKER_PREFIX, markersIn, putMarker, readMarker, withPartitionedParents } from "./markers.js";

const HEARTBEAT_MS = 2000;
/** A writer that is not known to be dead loses its lock after this long without a heartbeat. */
const SILENCE_MS = 30_000;
const MAX_PAUSE_MS = 250;

/** The writes of this process wait here, which spares them the polling. */
const queues = new Map<string, Promise<unknown>>();

function beatOf(lock: string): string {
  return lock.replace(/lock$/, "beat");
}

async function pause(round: number): Promise<void> {
  await sleep(Math.random() * Math.min(10 * 2 ** round, MAX_PAUSE_MS));
  throwIfCancelled();
}

export class FolderLock {
  #path: string | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #beating: Promise<unknown> | undefined;
  #hasBeaten = false;

  private constructor(
    private readonly location: Location,
    private readonly self: Owner,
  ) {}

  /** `look` gives, among its findings, the markers of all the folders that the write touches. */
  static async hold<Findings extends { readonly markers: readonly string[] }>(
    location: Location,
    look: () => Promise<Findings>,
    work: (lock: FolderLock, findings: Findings) => Promise<void>,
  ): Promise<void> {
    const run = async (): Promise<void> => {
      const lock = new FolderLock(location, await newOwner());
      try {
        await work(lock, await lock.#acquire(look));
      } finally {
        await lock.#withdraw().catch(() => abandon(lock.self));
      }
    };
    const turn = (queues.get(location.path) ?? Promise.resolve()).then(run, run);
    queues.set(location.path, turn);
    try {
      await turn;
    } finally {
      if (queues.get(location.path) === turn) queues.delete(location.path);
    }
  }

  /** Whoever takes over deletes the lock before anything else. */
  async isHeld(): Promise<boolean> {
    return (await this.location.storage.stat(this.#path!)) !== undefined;
  }

  async #acquire<Findings extends { readonly markers: readonly string[] }>(
    look: () => Promise<Findings>,
  ): Promise<Findings> {
    const { storage, path } = this.location;
    const rivalsAmong = (markers: readonly string[]): string[] =>
      markers.filter((marker) => marker.endsWith(".lock") && marker !== this.#path);
    let rivals = rivalsAmong(await markersIn(storage, withPartitionedParents(path)));
    for (let round = 0; ; round++) {
      throwIfCancelled();
      await Promise.all(rivals.map((rival) => this.#outlast(rival)));
      await this.#announce();
      const findings = await look();
      rivals = rivalsAmong(findings.markers);
      if (rivals.length === 0) return findings;
      await this.#withdraw();
      await pause(round);
    }
  }

  /** Waits until a lock has gone, or removes it. It watches for a change, because two machines' clocks may differ. */
  async #outlast(path: string): Promise<void> {
    const { storage } = this.location;
    let heard: { beat: string; at: number } | undefined;
    for (let round = 0; ; round++) {
      const lock = await readMarker<{ owner: Owner }>({ storage, path }, ({ owner }) => owner.pid > 0);
      if (!lock) return;
      const beat = String(await storage.read(beatOf(path)));
      if (heard?.beat !== beat) heard = { beat, at: performance.now() };
      if ((await isAlive(lock.owner, this.self)) === false || performance.now() - heard.at > SILENCE_MS)
        return storage.deleteAll([beatOf(path), path]);
      await pause(round);
    }
  }

  async #announce(): Promise<void> {
    const { storage, path: folder } = this.location;
    const path = (this.#path = `${folder}/${MARKER_PREFIX}${randomUUID()}.lock`);
    await putMarker({ storage, path }, { owner: this.self });
    this.#heartbeat = setInterval(() => {
      this.#hasBeaten = true;
      // A beat that fails is no harm: at worst another writer takes over, which `isHeld` then tells.
      this.#beating ??= storage
        .put(beatOf(path), Buffer.from(randomUUID()))
        .catch(() => undefined)
        .finally(() => (this.#beating = undefined));
    }, HEARTBEAT_MS).unref();
  }

  async #withdraw(): Promise<void> {
    const { storage } = this.location;
    const path = this.#path;
    if (!path) return;
    clearInterval(this.#heartbeat);
    await this.#beating;
    if (this.#hasBeaten) await storage.delete(beatOf(path));
    await storage.delete(path);
    this.#path = undefined;
  }
}
