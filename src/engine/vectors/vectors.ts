// Reads and writes the engine's vectors as lakeframe's values.
import duckdb from "@duckdb/node-bindings";
import {
  bitAt,
  type NumberArrayClass,
  numberArrayFor,
  packBits,
  packNumbers,
  packWide,
  transpose,
  viewOf,
  wideAt,
} from "../../arrow/index.js";
import { type DataType, type Decimal, entryType, T } from "../../types/index.js";
import { asBuffer, type CalendarValue, type Value } from "../../values/index.js";

import { MAX_INLINE_STRING, readStrings, STRING_BYTES } from "./string-vectors.js";

/** The engine keeps a decimal in the narrowest integer that holds it; undefined is 128 bits. */
export function decimalStorage({ precision }: Decimal): NumberArrayClass | undefined {
  if (precision <= 4) return Int16Array;
  if (precision <= 9) return Int32Array;
  return precision <= 18 ? BigInt64Array : undefined;
}

/** Unlike Arrow, the engine gives each boolean a byte. */
function plainStorage(type: DataType): NumberArrayClass | undefined {
  return type.kind === "boolean" ? Int8Array : numberArrayFor(type);
}

export function numbersOf(
  vector: duckdb.Vector,
  count: number,
  Numbers: NumberArrayClass,
): InstanceType<NumberArrayClass> {
  const bytes = duckdb.vector_get_data(vector, count * Numbers.BYTES_PER_ELEMENT);
  return new Numbers(bytes.buffer, bytes.byteOffset, count);
}

function stringReader(vector: duckdb.Vector, count: number): (index: number) => Uint8Array {
  const bytes = duckdb.vector_get_data(vector, count * STRING_BYTES);
  const view = viewOf(bytes);
  return (index) => {
    const at = index * STRING_BYTES;
    const length = view.getUint32(at, true);
    if (length <= MAX_INLINE_STRING) return bytes.subarray(at + 4, at + 4 + length);
    return duckdb.get_data_from_pointer(bytes.buffer as ArrayBuffer, bytes.byteOffset + at + 8, length);
  };
}

function listReader(vector: duckdb.Vector, count: number, element: DataType): (index: number) => Value {
  const entries = numbersOf(vector, count * 2, BigInt64Array);
  // Elements are read only on demand: those that no list refers to may hold anything.
  const read = vectorReader(
    duckdb.list_vector_get_child(vector),
    duckdb.list_vector_get_size(vector),
    element,
  );
  return (index) => {
    const start = Number(entries[index * 2]);
    return Array.from({ length: Number(entries[index * 2 + 1]) }, (_, offset) => read(start + offset));
  };
}

function presentReader(vector: duckdb.Vector, count: number, type: DataType): (index: number) => Value {
  const Numbers = type.kind === "decimal" ? decimalStorage(type) : plainStorage(type);
  if (Numbers) {
    const numbers = numbersOf(vector, count, Numbers);
    if (type.kind === "boolean") return (index) => numbers[index] !== 0;
    return type.kind === "decimal" ? (index) => BigInt(numbers[index]) : (index) => numbers[index];
  }
  switch (type.kind) {
    case "decimal":
    case "interval": {
      const view = viewOf(duckdb.vector_get_data(vector, count * 16));
      if (type.kind === "decimal") return (index) => wideAt(view, index);
      return (index) => [
        view.getInt32(index * 16, true),
        view.getInt32(index * 16 + 4, true),
        view.getBigInt64(index * 16 + 8, true),
      ];
    }
    case "string":
    case "binary": {
      const read = stringReader(vector, count);
      return type.kind === "string"
        ? (index) => asBuffer(read(index)).toString()
        : (index) => new Uint8Array(read(index));
    }
    case "array":
      return listReader(vector, count, type.elementType);
    case "map":
      return listReader(vector, count, entryType(type));
    case "struct": {
      const fields = type.fields.map((field, ordinal) =>
        vectorReader(duckdb.struct_vector_get_child(vector, ordinal), count, field.dataType),
      );
      return (index) => fields.map((read) => read(index));
    }
    default:
      return () => null;
  }
}

/** A bit for each row, clear where it is null; undefined if none is. */
export function validityOf(vector: duckdb.Vector, count: number): Uint8Array | undefined {
  return duckdb.vector_get_validity(vector, Math.ceil(count / 64) * 8) ?? undefined;
}

export function setValidity(vector: duckdb.Vector, validity: Uint8Array): void {
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, validity.buffer as ArrayBuffer, 0, validity.length);
}

function readTexts(vector: duckdb.Vector, count: number): Value[] {
  const validity = validityOf(vector, count);
  const { offsets, bytes } = readStrings(vector, count, validity);
  const buffer = asBuffer(bytes);
  return Array.from({ length: count }, (_, row) =>
    validity && !bitAt(validity, row) ? null : buffer.toString("utf8", offsets[row], offsets[row + 1]),
  );
}

function vectorReader(vector: duckdb.Vector, count: number, type: DataType): (index: number) => Value {
  if (count === 0) return () => null;
  const read = presentReader(vector, count, type);
  const validity = validityOf(vector, count);
  return validity ? (index) => (bitAt(validity, index) ? read(index) : null) : read;
}

export function readColumn(chunk: duckdb.DataChunk, column: number, type: DataType): Value[] {
  const count = duckdb.data_chunk_get_size(chunk);
  const vector = duckdb.data_chunk_get_vector(chunk, column);
  if (type.kind === "string" && count > 0) return readTexts(vector, count);
  const read = vectorReader(vector, count, type);
  const values = new Array<Value>(count);
  for (let index = 0; index < count; index++) values[index] = read(index);
  return values;
}

export function copyInto(vector: duckdb.Vector, source: ArrayBufferView): void {
  duckdb.copy_data_to_vector(vector, 0, source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
}

function writeLists(vector: duckdb.Vector, values: readonly Value[], element: DataType): void {
  const entries = new BigInt64Array(values.length * 2);
  const elements: Value[] = [];
  values.forEach((value, index) => {
    const list = (value ?? []) as Value[];
    entries.set([BigInt(elements.length), BigInt(list.length)], index * 2);
    for (const item of list) elements.push(item);
  });
  copyInto(vector, entries);
  duckdb.list_vector_reserve(vector, elements.length);
  duckdb.list_vector_set_size(vector, elements.length);
  writeVector(duckdb.list_vector_get_child(vector), elements, element);
}

function packIntervals(values: readonly Value[]): BigInt64Array {
  return BigInt64Array.from(
    values.flatMap((value) => {
      const [months, days, micros] = (value ?? [0, 0, 0n]) as CalendarValue;
      return [(BigInt(days) << 32n) | BigInt(months >>> 0), micros];
    }),
  );
}

function packDecimals(values: readonly Value[], type: Decimal): ArrayBufferView {
  const Numbers = decimalStorage(type);
  if (!Numbers) return packWide(values);
  return packNumbers(Numbers === BigInt64Array ? values : values.map(Number), Numbers);
}

function writePresent(vector: duckdb.Vector, values: readonly Value[], type: DataType): void {
  const Numbers = plainStorage(type);
  if (Numbers) return copyInto(vector, packNumbers(values, Numbers));
  switch (type.kind) {
    case "decimal":
      return copyInto(vector, packDecimals(values, type));
    case "interval":
      return copyInto(vector, packIntervals(values));
    case "array":
      return writeLists(vector, values, type.elementType);
    case "map":
      return writeLists(vector, values, entryType(type));
    case "struct":
      return transpose(values as (Value[] | null)[], Math.max(type.length, 1)).forEach((column, ordinal) => {
        const field = type.fields[ordinal];
        writeVector(
          duckdb.struct_vector_get_child(vector, ordinal),
          field ? column : column.fill(null),
          field?.dataType ?? T.boolean,
        );
      });
    default:
      return values.forEach((value, index) => {
        if (typeof value === "string") duckdb.vector_assign_string_element(vector, index, value);
        else if (value !== null) duckdb.vector_assign_string_element_len(vector, index, value as Uint8Array);
      });
  }
}

export function writeVector(vector: duckdb.Vector, values: readonly Value[], type: DataType): void {
  if (values.length === 0) return;
  writePresent(vector, values, type);
  setValidity(
    vector,
    packBits(values.length, (index) => values[index] !== null),
  );
}
