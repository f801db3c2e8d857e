// The engine holds a string in 16 bytes: its length, then either its bytes or their first four and an address.
import duckdb from "@duckdb/node-bindings";
import { bitAt, viewOf } from "../../arrow/index.js";

export const STRING_BYTES = 16;
export const MAX_INLINE_STRING = 12;
/** Less than a page, so that reading across such a gap touches only pages that hold strings. */
const MAX_GAP = 256;
/** Above this length, a native copy is worth the cost of calling it. */
const MAX_WORDWISE_STRING = 128;

/** Strings side by side, as Arrow holds them. */
export interface PackedStrings {
  readonly offsets: Int32Array;
  readonly bytes: Uint8Array;
}

/** Copies a string of four bytes or more, a word at a time. */
function copyWords(source: DataView, from: number, target: DataView, to: number, length: number): void {
  const last = length - 4;
  for (let index = 0; index < last; index += 4)
    target.setInt32(to + index, source.getInt32(from + index, true), true);
  target.setInt32(to + last, source.getInt32(from + last, true), true);
}

/** Each cell's 12 bytes are copied whole. What lies past a string's end is overwritten by the strings after it. */
function copyInlineStrings(words: Uint32Array, offsets: Int32Array, target: DataView): void {
  for (let row = 0; row < offsets.length - 1; row++) {
    const offset = offsets[row];
    if (offsets[row + 1] - offset > MAX_INLINE_STRING) continue;
    target.setUint32(offset, words[row * 4 + 1], true);
    target.setUint32(offset + 4, words[row * 4 + 2], true);
    target.setUint32(offset + 8, words[row * 4 + 3], true);
  }
}

function addressOf(words: Uint32Array, row: number): number {
  return words[row * 4 + 2] + words[row * 4 + 3] * 2 ** 32;
}

/** Rows whose long strings lie close together, from the address in the row `lowest` up to `end`. */
interface Run {
  readonly nextRow: number;
  readonly lowest: number;
  readonly end: number;
  /** They are already side by side, in the order of their rows. */
  readonly isPacked: boolean;
}

/** Long strings mostly follow one another in memory, or repeat a few that do. */
function runFrom(first: number, words: Uint32Array, offsets: Int32Array): Run {
  let lowest = first;
  let start = addressOf(words, first);
  let end = start;
  let row = first;
  let isPacked = true;
  for (; row < offsets.length - 1; row++) {
    const length = offsets[row + 1] - offsets[row];
    if (length <= MAX_INLINE_STRING) continue;
    const address = addressOf(words, row);
    if (address > end + MAX_GAP || address + length < start - MAX_GAP) break;
    isPacked &&= address === end && offsets[row] - offsets[first] === end - start;
    if (address < start) [lowest, start] = [row, address];
    end = Math.max(end, address + length);
  }
  return { nextRow: row, lowest, end, isPacked };
}

/** Each run is fetched from the engine in one call. */
function copyLongStrings(words: Uint32Array, { offsets, bytes }: PackedStrings): void {
  const target = viewOf(bytes);
  for (let row = 0; row < offsets.length - 1;) {
    if (offsets[row + 1] - offsets[row] <= MAX_INLINE_STRING) {
      row++;
      continue;
    }
    const { nextRow, lowest, end, isPacked } = runFrom(row, words, offsets);
    const start = addressOf(words, lowest);
    const pointer = words.byteOffset + lowest * STRING_BYTES + 8;
    const run = duckdb.get_data_from_pointer(words.buffer as ArrayBuffer, pointer, end - start);
    if (isPacked) {
      bytes.set(run, offsets[row]);
      row = nextRow;
    }
    const source = viewOf(run);
    for (; row < nextRow; row++) {
      const length = offsets[row + 1] - offsets[row];
      const from = addressOf(words, row) - start;
      if (length > MAX_WORDWISE_STRING) bytes.set(run.subarray(from, from + length), offsets[row]);
      else if (length > MAX_INLINE_STRING) copyWords(source, from, target, offsets[row], length);
    }
  }
}

export function readStrings(
  vector: duckdb.Vector,
  count: number,
  validity: Uint8Array | undefined,
): PackedStrings {
  const cells = duckdb.vector_get_data(vector, count * STRING_BYTES);
  const words = new Uint32Array(cells.buffer, cells.byteOffset, count * 4);
  const offsets = new Int32Array(count + 1);
  for (let row = 0; row < count; row++)
    offsets[row + 1] = offsets[row] + (!validity || bitAt(validity, row) ? words[row * 4] : 0);
  const padded = new Uint8Array(offsets[count] + MAX_INLINE_STRING);
  copyInlineStrings(words, offsets, viewOf(padded));
  const strings = { offsets, bytes: padded.fill(0, offsets[count]).subarray(0, offsets[count]) };
  copyLongStrings(words, strings);
  return strings;
}

export function writeStrings(vector: duckdb.Vector, count: number, { offsets, bytes }: PackedStrings): void {
  const cells = new Uint8Array(count * STRING_BYTES);
  const long: number[] = [];
  for (let row = 0; row < count; row++) {
    const length = offsets[row + 1] - offsets[row];
    if (length > MAX_INLINE_STRING) {
      long.push(row);
    } else {
      cells[row * STRING_BYTES] = length;
      for (let index = 0; index < length; index++)
        cells[row * STRING_BYTES + 4 + index] = bytes[offsets[row] + index];
    }
  }
  duckdb.copy_data_to_vector(vector, 0, cells.buffer, 0, cells.length);
  for (const row of long)
    duckdb.vector_assign_string_element_len(vector, row, bytes.subarray(offsets[row], offsets[row + 1]));
}
