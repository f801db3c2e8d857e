// Stops an operation at each of its storage calls, either for good or while another operation runs.
import fs from "node:fs";
import { vi } from "vitest";
import { LocalStorage } from "../../src/storage/local.js";
import { newSession, temporaryFolder } from "../support/session.js";
import { shorthands } from "../table/support.js";

const CHANGES = ["putIfAbsent", "put", "delete", "deleteFolder", "publish"];
const READS = ["listNames", "stat", "read"];

export function sessionIn(warehouse: string) {
  return shorthands(newSession({ "spark.sql.warehouse.dir": warehouse }));
}

/** A session on a copy of a warehouse, of which nothing is cached. */
export function sessionOnCopy(warehouse: string) {
  const copy = temporaryFolder();
  fs.cpSync(warehouse, copy, { recursive: true, preserveTimestamps: true });
  return sessionIn(copy);
}

/** Runs `work`, and calls `before` ahead of each of these storage calls. Folders are deleted entry by entry, the log last. */
async function watched(methods: string[], before: (method: string) => unknown, work: () => Promise<unknown>) {
  const { deleteFolder } = LocalStorage.prototype;
  async function stepwise(this: LocalStorage, folder: string) {
    for (const { kind, path } of (await this.list(folder)).reverse())
      await (kind === "folder" ? this.deleteFolder(path) : this.delete(path));
    await deleteFolder.call(this, folder);
  }
  const spies = methods.map((method) => {
    const real = method === "deleteFolder" ? stepwise : LocalStorage.prototype[method];
    return vi.spyOn(LocalStorage.prototype, method as never).mockImplementation(async function (...args) {
      await before(method);
      return real.apply(this, args);
    } as never);
  });
  const [{ status }] = await Promise.allSettled([work()]);
  for (const spy of spies) spy.mockRestore();
  return status === "fulfilled";
}

/** As a kill would, lets only the first `count` changes reach the disk. Says whether there were more. */
export async function killedAfter(count: number, work: () => Promise<unknown>) {
  let seen = 0;
  await watched(CHANGES, () => seen++ >= count && Promise.reject(new Error("killed")), work);
  return seen > count;
}

/** Fails the storage call of this number alone. */
export async function failingAt(number: number, work: () => Promise<unknown>) {
  let seen = 0;
  const succeeded = await watched(
    [...CHANGES, ...READS],
    () => seen++ === number && Promise.reject(new Error("EIO")),
    work,
  );
  return { reached: seen > number, succeeded };
}

/** Holds `work` before its change of this number, and runs `other` meanwhile. */
export async function overtakenAt(
  number: number,
  work: () => Promise<unknown>,
  other: () => Promise<unknown>,
) {
  let [seen, overtook] = [0, false];
  const overtake = async () => (overtook = (await Promise.allSettled([other()]))[0].status === "fulfilled");
  const succeeded = await watched(CHANGES, () => seen++ === number && overtake(), work);
  return { reached: seen > number, succeeded, overtook };
}
