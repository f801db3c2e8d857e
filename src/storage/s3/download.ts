import { randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import type { GetObjectCommandOutput } from "@aws-sdk/client-s3";
import { notSupported, SparkException } from "../../errors/index.js";
import { currentScope } from "../../settings/run-scope.js";
import type { ByteRange, FileEnd, ObjectStore } from "../storage.js";
import type { Client } from "./client.js";
import { brokenReply, isMissingObject, statusOf } from "./errors.js";

const NOT_SATISFIABLE = 416;

function rangeHeader({ offset, length }: ByteRange): string {
  return `bytes=${offset}-${offset + length - 1}`;
}

/** Fails where the body stalls or ends early. */
async function* bodyOf(reply: GetObjectCommandOutput, timeoutMs: number): AsyncGenerator<Buffer> {
  const body = reply.Body as Readable;
  const silence =
    timeoutMs > 0 ? setTimeout(() => body.destroy(brokenReply("the reply stalled")), timeoutMs) : undefined;
  let received = 0;
  try {
    for await (const piece of body as AsyncIterable<Buffer>) {
      received += piece.length;
      yield piece;
      silence?.refresh();
    }
  } finally {
    clearTimeout(silence);
  }
  if (received < (reply.ContentLength ?? 0)) throw brokenReply("the reply was cut short");
}

function unreadable(path: string, error: unknown): unknown {
  const details = { parameters: { path } };
  if (isMissingObject(error))
    return new SparkException(
      "FAILED_READ_FILE.FILE_NOT_EXIST",
      `The file ${path} does not exist. If VACUUM removed it, read a later version of its table. If that table is a shallow clone, its source was vacuumed or dropped: clone it again.`,
      details,
    );
  if (statusOf(error) !== 412) return error;
  const message = `The file ${path} was replaced while it was being read. Read it again.`;
  return new SparkException("FAILED_READ_FILE.NO_HINT", message, details);
}

export class Downloads implements ObjectStore {
  readonly id = randomUUID();

  constructor(private readonly client: Client) {}

  async #bytesOf(reply: GetObjectCommandOutput): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of bodyOf(reply, this.client.timeoutMs)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  /** It ignores cancellation, since a commit that is under way reads too. */
  read(path: string, range: ByteRange | undefined): Promise<Uint8Array | undefined> {
    return this.client.request("read", path, async (s3, address) => {
      try {
        const reply = await s3.getObject({ ...address, Range: range && rangeHeader(range) });
        const bytes = await this.#bytesOf(reply);
        return range && !reply.ContentRange
          ? bytes.subarray(range.offset, range.offset + range.length)
          : bytes;
      } catch (error) {
        if (isMissingObject(error)) return undefined;
        if (statusOf(error) === NOT_SATISFIABLE) return new Uint8Array();
        throw error;
      }
    });
  }

  readEnd(path: string, length: number, tag: string | undefined): Promise<FileEnd> {
    const abortSignal = currentScope()?.signal;
    return this.client.request(
      "read",
      path,
      async (s3, address) => {
        try {
          const reply = await s3.getObject(
            { ...address, Range: `bytes=-${length}`, IfMatch: tag },
            { abortSignal },
          );
          const bytes = await this.#bytesOf(reply);
          return { bytes, size: Number(reply.ContentRange?.split("/")[1] ?? bytes.length), tag: reply.ETag };
        } catch (error) {
          if (statusOf(error) === NOT_SATISFIABLE) return { bytes: new Uint8Array(), size: 0, tag };
          throw unreadable(path, error);
        }
      },
      abortSignal,
    );
  }

  download(...[path, range, tag, take]: Parameters<ObjectStore["download"]>): Promise<void> {
    const abortSignal = currentScope()?.signal;
    const end = range.offset + range.length;
    let offset = range.offset;
    return this.client.request(
      "read",
      path,
      async (s3, address) => {
        // A retry goes on where the last reply broke off.
        if (offset === end) return;
        const Range = rangeHeader({ offset, length: end - offset });
        const reply = await s3
          .getObject({ ...address, Range, IfMatch: tag }, { abortSignal })
          .catch((error: unknown) => {
            throw unreadable(path, error);
          });
        if (!reply.ContentRange?.startsWith(`${Range.replace("=", " ")}/`)) {
          (reply.Body as Readable).destroy();
          throw notSupported(`Reading ${path} from a store that does not give the range asked for`);
        }
        for await (const piece of bodyOf(reply, this.client.timeoutMs)) {
          await take(piece, offset);
          offset += piece.length;
        }
        if (offset !== end) throw brokenReply("the reply was cut short");
      },
      abortSignal,
    );
  }
}
