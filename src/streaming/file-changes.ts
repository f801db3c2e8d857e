// Whether a file is still as a stream read it. A new time alone is no change: copies and restores give one.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { SparkException } from "../errors/index.js";
import type { DataFile } from "../files/index.js";
import { showPath } from "../files/notices.js";
import { inParallel, readingWidth } from "../storage/index.js";
import type { SeenFile } from "./seen-files.js";

/** Undefined if the file cannot be read, which reading its rows will report. */
async function digestOf({ storage, path, tag }: DataFile): Promise<string | undefined> {
  if (storage.objectStore) return tag;
  const hash = createHash("sha1");
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 18 }))
      hash.update(chunk as Buffer);
  } catch {
    return undefined;
  }
  return hash.digest("base64url").slice(0, 16);
}

export class FileChanges {
  /** The later times at which files were found to have the same bytes. */
  readonly #sameAt = new Map<string, number>();

  async record(files: readonly DataFile[], now: number): Promise<SeenFile[]> {
    if (files.length === 0) return [];
    return inParallel(files, readingWidth(files[0].storage), async (file): Promise<SeenFile> => {
      const digest = await digestOf(file);
      this.#sameAt.delete(file.path);
      return digest ? [file.path, file.size, now, file.modified, digest] : [file.path, file.size, now];
    });
  }

  /** Tells without reading the file. If not, `hasChanged` decides. */
  looksSame(
    { path, size, modified, tag }: DataFile,
    [, seenSize, , seenModified, digest]: SeenFile,
  ): boolean {
    if (size !== seenSize) return false;
    if (digest === undefined) return true;
    return tag === undefined ? modified === (this.#sameAt.get(path) ?? seenModified) : tag === digest;
  }

  async hasChanged(file: DataFile, [, size, , , digest]: SeenFile): Promise<boolean> {
    if (file.size !== size) return true;
    const present = await digestOf(file);
    if (present === digest) this.#sameAt.set(file.path, file.modified);
    return present !== undefined && present !== digest;
  }
}

export function fileChanged(file: DataFile, [, size]: SeenFile): SparkException {
  const how = file.size > size ? `has grown from ${size} to ${file.size} bytes` : "has changed";
  return new SparkException(
    "STREAM_FILE_CHANGED",
    `${showPath(file)} ${how} since the stream took it, so its rows in the sink may be incomplete or cut short. ` +
      "Remove those rows, give the file a new name, and restart; or move it out of the folder to go on without the change; " +
      "or set the option allowOverwrites to true to read changed files again, whole. " +
      "To avoid this, write a file elsewhere and move it in when it is complete.",
    { parameters: { path: file.path } },
  );
}
