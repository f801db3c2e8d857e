import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { SparkException } from "../errors/index.js";
import { inParallel } from "./parallel.js";
import type { ByteRange, Entry, Move, Storage } from "./storage.js";

/** A disk serves several flushes in about the time of one. */
const PARALLEL_FLUSHES = 8;

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

function storageError(verb: string, file: string, error: unknown): SparkException {
  const reason = error instanceof Error ? error.message.replace(/,.*/s, "") : String(error);
  return new SparkException("STORAGE_ERROR", `Cannot ${verb} ${file}: ${reason}.`, {
    parameters: { path: file },
    cause: error,
  });
}

export async function guarded<Result>(
  verb: string,
  file: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw storageError(verb, file, error);
  }
}

async function unlessMissing<Result>(
  verb: string,
  file: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw storageError(verb, file, error);
  }
}

function kindOf(stats: Stats): Entry["kind"] {
  if (stats.isSymbolicLink()) return "link";
  return stats.isDirectory() ? "folder" : "file";
}

function entryOf(file: string, stats: Stats): Entry {
  return {
    path: file,
    name: path.basename(file),
    kind: kindOf(stats),
    size: stats.size,
    modified: Math.floor(stats.mtimeMs),
  };
}

async function withHandle<Result>(
  file: string,
  flags: string,
  work: (handle: fs.FileHandle) => Promise<Result>,
): Promise<Result> {
  const handle = await fs.open(file, flags);
  try {
    return await work(handle);
  } finally {
    await handle.close();
  }
}

/** A new name is durable only once its folder is flushed. Windows cannot open a folder, and needs no flush. */
async function flushFolder(folder: string): Promise<void> {
  if (process.platform !== "win32") await withHandle(folder, "r", (handle) => handle.sync());
}

async function makeFolder(folder: string): Promise<void> {
  const first = await fs.mkdir(folder, { recursive: true });
  for (let made = path.resolve(folder); first && made.length >= first.length; made = path.dirname(made))
    await flushFolder(path.dirname(made));
}

/** Writes a hidden, flushed file beside `file`, and lets `place` give it the final name. */
function viaTemporary<Result>(
  file: string,
  bytes: Uint8Array,
  modified: number | undefined,
  place: (temporary: string) => Promise<Result>,
): Promise<Result> {
  return guarded("write", file, async () => {
    const folder = path.dirname(file);
    const temporary = path.join(folder, `.${randomUUID()}.tmp`);
    await makeFolder(folder);
    try {
      await withHandle(temporary, "wx", async (handle) => {
        await handle.writeFile(bytes);
        // Aiming at the middle of the millisecond keeps rounding from moving it into the one before.
        const seconds = modified === undefined ? undefined : (modified + 0.5) / 1000;
        if (seconds !== undefined) await handle.utimes(seconds, seconds);
        await handle.sync();
      });
      const result = await place(temporary);
      await flushFolder(folder);
      return result;
    } finally {
      await fs.rm(temporary, { force: true });
    }
  });
}

export class LocalStorage implements Storage {
  async listNames(folder: string, after = "", limit = Infinity): Promise<string[]> {
    const names = (await unlessMissing("list", folder, () => fs.readdir(folder))) ?? [];
    return names
      .filter((name) => name > after)
      .sort()
      .slice(0, limit);
  }

  async list(folder: string, after = "", limit = Infinity): Promise<Entry[]> {
    const files = (await this.listNames(folder, after, limit)).map((name) => `${folder}/${name}`);
    const entries = await Promise.all(
      files.map((file) => unlessMissing("read", file, async () => entryOf(file, await fs.lstat(file)))),
    );
    return entries.filter((entry) => entry !== undefined);
  }

  stat(file: string): Promise<Entry | undefined> {
    return unlessMissing("read", file, async () => entryOf(file, await fs.stat(file)));
  }

  read(file: string, range?: ByteRange): Promise<Uint8Array | undefined> {
    return unlessMissing("read", file, async () => {
      if (!range) return fs.readFile(file);
      const { buffer, bytesRead } = await withHandle(file, "r", (handle) =>
        handle.read(Buffer.alloc(range.length), 0, range.length, range.offset),
      );
      return buffer.subarray(0, bytesRead);
    });
  }

  putIfAbsent(file: string, bytes: Uint8Array, modified?: number): Promise<boolean> {
    // Unlike a rename, a link fails where the name is taken.
    return viaTemporary(file, bytes, modified, (temporary) =>
      fs.link(temporary, file).then(
        () => true,
        (error: unknown) => (codeOf(error) === "EEXIST" ? false : Promise.reject(error)),
      ),
    );
  }

  put(file: string, bytes: Uint8Array): Promise<void> {
    return viaTemporary(file, bytes, undefined, (temporary) => fs.rename(temporary, file));
  }

  delete(file: string): Promise<void> {
    return guarded("delete", file, () => fs.rm(file, { force: true }));
  }

  async deleteAll(files: readonly string[]): Promise<void> {
    for (const file of files) await this.delete(file);
  }

  deleteIfEmpty(folder: string): Promise<void> {
    return fs.rmdir(folder).catch(() => undefined);
  }

  deleteFolder(folder: string): Promise<void> {
    return guarded("delete", folder, () => fs.rm(folder, { recursive: true, force: true }));
  }

  async withStaging<Result>(near: string, work: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = `${near}/.staging-${randomUUID()}`;
    await guarded("write", near, async () => {
      await makeFolder(near);
      await fs.mkdir(folder);
    });
    try {
      return await work(folder);
    } finally {
      await this.deleteFolder(folder);
    }
  }

  async publish(moves: readonly Move[]): Promise<void> {
    const folders = [...new Set(moves.map(({ to }) => path.dirname(to)))];
    for (const folder of folders) await guarded("write", folder, () => makeFolder(folder));
    await inParallel(moves, PARALLEL_FLUSHES, ({ from, to }) =>
      guarded("write", to, async () => {
        await withHandle(from, "r+", (handle) => handle.sync());
        await fs.rename(from, to);
      }),
    );
    await inParallel(folders, PARALLEL_FLUSHES, (folder) =>
      guarded("write", folder, () => flushFolder(folder)),
    );
  }
}
