// Thrift's compact protocol, read and written without a schema, so that fields of any Parquet version survive.

const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const STRUCT = 12;

/** A value with its wire type. Whole numbers are bigints; a byte or a double is kept as its bytes. */
export interface Field {
  readonly type: number;
  readonly value: bigint | Buffer | List | Struct | undefined;
}

interface List {
  readonly elementType: number;
  readonly items: readonly Field["value"][];
}

/** Fields by their ids. */
export class Struct {
  constructor(readonly fields: ReadonlyMap<number, Field>) {}

  number(id: number): number | undefined {
    const value = this.fields.get(id)?.value;
    return typeof value === "bigint" ? Number(value) : undefined;
  }

  bytes(id: number): Buffer | undefined {
    const value = this.fields.get(id)?.value;
    return Buffer.isBuffer(value) ? value : undefined;
  }

  struct(id: number): Struct | undefined {
    const value = this.fields.get(id)?.value;
    return value instanceof Struct ? value : undefined;
  }

  structs(id: number): readonly Struct[] {
    const list = this.fields.get(id)?.value as List | undefined;
    return list?.elementType === STRUCT ? (list.items as Struct[]) : [];
  }

  /** A copy with these fields set to a 64-bit number, a struct or a list of structs. Undefined removes one. */
  with(changes: Readonly<Record<number, number | Struct | readonly Struct[] | undefined>>): Struct {
    const fields = new Map(this.fields);
    for (const [key, value] of Object.entries(changes)) {
      const id = Number(key);
      if (value === undefined) fields.delete(id);
      else if (typeof value === "number") fields.set(id, { type: I64, value: BigInt(value) });
      else if (value instanceof Struct) fields.set(id, { type: STRUCT, value });
      else fields.set(id, { type: LIST, value: { elementType: STRUCT, items: value } });
    }
    return new Struct(fields);
  }
}

class Reader {
  #position = 0;

  constructor(private readonly source: Buffer) {}

  #byte(): number {
    return this.source.readUInt8(this.#position++);
  }

  #bytes(length: number): Buffer {
    if (this.#position + length > this.source.length) throw new RangeError("A value runs past the end.");
    return this.source.subarray(this.#position, (this.#position += length));
  }

  #unsigned(): bigint {
    for (let [value, shift] = [0n, 0n]; shift < 70n; shift += 7n) {
      const byte = this.#byte();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new RangeError("A number is too long.");
  }

  #signed(): bigint {
    const zigzag = this.#unsigned();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  #list(): List {
    const header = this.#byte();
    const elementType = header & 0x0f;
    const length = header >> 4 === 0x0f ? Number(this.#unsigned()) : header >> 4;
    const items: Field["value"][] = [];
    while (items.length < length) items.push(this.#value(elementType));
    return { elementType, items };
  }

  #value(type: number): Field["value"] {
    if (type === TRUE || type === FALSE || type === BYTE) return this.#bytes(1);
    if (type === I16 || type === I32 || type === I64) return this.#signed();
    if (type === DOUBLE) return this.#bytes(8);
    if (type === BINARY) return this.#bytes(Number(this.#unsigned()));
    if (type === LIST || type === SET) return this.#list();
    if (type === STRUCT) return this.struct();
    throw new RangeError(`Parquet has no use for the type ${type}.`);
  }

  struct(): Struct {
    const fields = new Map<number, Field>();
    for (let [id, header] = [0, this.#byte()]; header !== 0; header = this.#byte()) {
      const [step, type] = [header >> 4, header & 0x0f];
      id = step === 0 ? Number(this.#signed()) : id + step;
      // A boolean field has its value in its type.
      fields.set(id, { type, value: type === TRUE || type === FALSE ? undefined : this.#value(type) });
    }
    return new Struct(fields);
  }
}

class Writer {
  readonly bytes: number[] = [];

  #unsigned(value: bigint): void {
    for (; value >= 0x80n; value >>= 7n) this.bytes.push(Number(value & 0x7fn) | 0x80);
    this.bytes.push(Number(value));
  }

  #signed(value: bigint): void {
    this.#unsigned((value << 1n) ^ (value >> 63n));
  }

  #value(type: number, value: Field["value"]): void {
    if (typeof value === "bigint") this.#signed(value);
    else if (value instanceof Struct) this.struct(value);
    else if (Buffer.isBuffer(value)) {
      if (type === BINARY) this.#unsigned(BigInt(value.length));
      for (const byte of value) this.bytes.push(byte);
    } else if (value) {
      const { elementType, items } = value;
      this.bytes.push((Math.min(items.length, 0x0f) << 4) | elementType);
      if (items.length >= 0x0f) this.#unsigned(BigInt(items.length));
      for (const item of items) this.#value(elementType, item);
    }
  }

  struct({ fields }: Struct): void {
    let last = 0;
    for (const [id, { type, value }] of fields) {
      const isNear = id > last && id - last <= 0x0f;
      this.bytes.push(isNear ? ((id - last) << 4) | type : type);
      if (!isNear) this.#signed(BigInt(id));
      this.#value(type, value);
      last = id;
    }
    this.bytes.push(0);
  }
}

/** Throws a RangeError on bytes that are no struct. */
export function decodeStruct(bytes: Buffer): Struct {
  return new Reader(bytes).struct();
}

export function encodeStruct(struct: Struct): Buffer {
  const writer = new Writer();
  writer.struct(struct);
  return Buffer.from(writer.bytes);
}
