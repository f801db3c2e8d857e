// A Parquet file in an object store, and local excerpts of it. No chunk is fetched that the cache already has.
import fs from "node:fs/promises";
import {
  type Copy,
  CopyWriter,
  type Lease,
  type StoredObject,
  sourceKey,
  type Transfer,
  wholeCopy,
  guarded,
} from "../../storage/index.js";
import { asBuffer } from "../../values/index.js";
import { footerLength, MAGIC, TRAILER_BYTES } from "../parquet/footer.js";
import { excerptOf, type Footer, parseFooter, type Selection } from "./footer.js";

/** The first request takes this much: most footers, and all of a small file. */
const END_BYTES = 2 ** 16;

interface EndFacts {
  /** Where in the file these bytes start. */
  readonly offset: number;
  readonly size: number;
  readonly tag: string | undefined;
}

interface ExcerptFacts {
  readonly selection: Selection;
  /** From a chunk's offset in the original to that in the excerpt. */
  readonly places: ReadonlyMap<number, number>;
}

/** A local copy of the last bytes, with the whole footer in them. */
export function fetchEnd(file: StoredObject, lease: Lease): Promise<Copy<EndFacts>> {
  return lease.obtain({
    source: sourceKey(file),
    variant: "end",
    async make(localPath, reserve) {
      const first = await file.objectStore.readEnd(file.path, END_BYTES, file.tag);
      const needed = footerLength(asBuffer(first.bytes)) ?? 0;
      const isEnough = needed <= first.bytes.length || needed > first.size;
      const { bytes, size, tag } = isEnough
        ? first
        : await file.objectStore.readEnd(file.path, needed, first.tag);
      reserve(bytes.length);
      await CopyWriter.create(localPath, (writer) => writer.write(bytes, 0));
      return { offset: size - bytes.length, size, tag };
    },
  });
}

export class ParquetObject {
  readonly #excerpts: string;

  private constructor(
    private readonly file: StoredObject,
    private readonly end: Copy<EndFacts>,
    /** Undefined where the file can only be read whole. */
    readonly footer: Footer | undefined,
    private readonly lease: Lease,
  ) {
    this.#excerpts = `excerpts ${sourceKey(this.#asFirstSeen)}`;
  }

  static async open(file: StoredObject, lease: Lease): Promise<ParquetObject> {
    const end = await fetchEnd(file, lease);
    const bytes = await guarded("read", end.localPath, () => fs.readFile(end.localPath));
    const length = footerLength(bytes) ?? Infinity;
    const footer =
      length <= bytes.length
        ? parseFooter(bytes.subarray(-length, -TRAILER_BYTES), end.facts.size - length)
        : undefined;
    return new ParquetObject(file, end, footer, lease);
  }

  /** Its tag ties every later request to the contents that the footer describes. */
  get #asFirstSeen(): StoredObject {
    return { ...this.file, tag: this.end.facts.tag };
  }

  /** The local path of the whole file, if the first request brought all of it. */
  get atHand(): string | undefined {
    return this.end.facts.offset === 0 ? this.end.localPath : undefined;
  }

  async whole(): Promise<string> {
    return this.atHand ?? wholeCopy(this.#asFirstSeen, this.end.facts.size, this.lease);
  }

  /** The local path of a file with exactly these row groups, and at least these columns. It needs a footer. */
  async excerpt(selection: Selection): Promise<string> {
    const serves = ({ selection: held }: ExcerptFacts): boolean =>
      String(held.groups) === String(selection.groups) &&
      selection.columns.every((column) => held.columns.includes(column));
    const [cached] = this.lease.borrow(this.#excerpts, serves, 1);
    if (cached) return cached.localPath;
    const { localPath } = await this.lease.obtain<ExcerptFacts>({
      source: this.#excerpts,
      variant: JSON.stringify(selection),
      make: async (localPath, reserve) => {
        const { chunks, footer, footerAt } = excerptOf(this.footer!, selection);
        await this.lease.briefly(async (lease) => {
          const holdsAny = ({ places }: ExcerptFacts): boolean =>
            chunks.some(({ offset }) => places.has(offset));
          const others = lease.borrow(this.#excerpts, holdsAny);
          reserve(footerAt + footer.length);
          await CopyWriter.create(localPath, async (writer) => {
            await writer.write(MAGIC, 0);
            await this.#gather(writer, chunks, others);
            await writer.write(footer, footerAt);
          });
        });
        return { selection, places: new Map(chunks.map(({ offset, to }) => [offset, to])) };
      },
    });
    return localPath;
  }

  /** Takes each chunk from another excerpt, from the file's end, or else from the store. */
  async #gather(
    writer: CopyWriter,
    chunks: readonly Transfer[],
    others: readonly Copy<ExcerptFacts>[],
  ): Promise<void> {
    let missing = chunks;
    const copyFrom = async (
      localPath: string,
      placeOf: (offset: number) => number | undefined,
    ): Promise<void> => {
      const found = missing.filter(({ offset }) => placeOf(offset) !== undefined);
      missing = missing.filter(({ offset }) => placeOf(offset) === undefined);
      if (found.length > 0)
        await writer.copy(
          localPath,
          found.map((chunk) => ({ ...chunk, offset: placeOf(chunk.offset)! })),
        );
    };
    const endAt = this.end.facts.offset;
    await copyFrom(this.end.localPath, (offset) => (offset >= endAt ? offset - endAt : undefined));
    for (const { localPath, facts } of others)
      await copyFrom(localPath, (offset) => facts.places.get(offset));
    await writer.fetch(this.#asFirstSeen, missing);
  }
}
