// What a footer's statistics say of a column in each row group. Where there is any doubt, they say nothing.
import type { Typed } from "../../plan/index.js";
import { type DataType, integerBits, isIntegral } from "../../types/index.js";
import type { Value } from "../../values/index.js";
import type { KnownRanges, Range } from "../range-test.js";
import type { FileColumn, RowGroup } from "./footer.js";
import type { Struct } from "./thrift.js";

// The ids and enums of parquet.thrift.
const ELEMENT = { physical: 1, repetition: 3, children: 5, converted: 6, scale: 7, logical: 10 };
const STATISTICS = { nulls: 3, max: 5, min: 6 };
const [INT32, INT64, DOUBLE, BYTE_ARRAY, FIXED_BYTES] = [1, 2, 5, 6, 7];
const [UTF8, DECIMAL, DATE, TIMESTAMP_MICROS] = [0, 5, 6, 10];
const SIGNED_INTEGERS = [15, 16, 17, 18];
const REPEATED = 2;
const [LOGICAL_TIMESTAMP, TIMESTAMP_UNIT, MICROS] = [8, 2, 2];

/** Before 1900 a file may count days in another calendar, and that must be seen to be refused. */
const FIRST_DAY = -25_566;
const FIRST_MICROS = BigInt(FIRST_DAY) * 86_400_000_000n;

type Decoder = (bytes: Buffer) => Value;

function integerOf(bytes: Buffer): bigint | null {
  if (bytes.length === 4) return BigInt(bytes.readInt32LE());
  return bytes.length === 8 ? bytes.readBigInt64LE() : null;
}

function bigEndianOf(bytes: Buffer): bigint | null {
  return bytes.length > 0 ? BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString("hex")}`)) : null;
}

function numberOf(bytes: Buffer): number | null {
  return bytes.length === 4 ? bytes.readInt32LE() : null;
}

/** A bound that was shortened may end inside a character. */
function textOf(bytes: Buffer): string | null {
  const text = bytes.toString();
  return text.includes("\ufffd") ? null : text;
}

function doubleOf(bytes: Buffer): number | null {
  return bytes.length === 8 && !Number.isNaN(bytes.readDoubleLE()) ? bytes.readDoubleLE() : null;
}

/** How to read bounds as values of `type`; undefined unless the column is stored as just that. */
function decoderFor(element: Struct, type: DataType): Decoder | undefined {
  const [physical, converted] = [element.number(ELEMENT.physical), element.number(ELEMENT.converted)];
  const logical = element.struct(ELEMENT.logical);
  const isInteger = physical === INT32 || physical === INT64;
  if (isIntegral(type)) {
    const isSigned = converted === undefined ? !logical : SIGNED_INTEGERS.includes(converted);
    if (!isInteger || !isSigned) return undefined;
    return type.kind === "long" ? integerOf : numberOf;
  }
  switch (type.kind) {
    case "string":
      return physical === BYTE_ARRAY && converted === UTF8 ? textOf : undefined;
    case "double":
      return physical === DOUBLE ? doubleOf : undefined;
    case "date":
      return physical === INT32 && converted === DATE ? numberOf : undefined;
    case "decimal":
      if (converted !== DECIMAL || (element.number(ELEMENT.scale) ?? 0) !== type.scale) return undefined;
      if (isInteger) return integerOf;
      return physical === FIXED_BYTES ? bigEndianOf : undefined;
    case "timestamp":
    case "timestamp_ntz": {
      const unit = logical?.struct(LOGICAL_TIMESTAMP)?.struct(TIMESTAMP_UNIT);
      const inMicros = converted === TIMESTAMP_MICROS || unit?.fields.has(MICROS);
      return physical === INT64 && inMicros ? integerOf : undefined;
    }
    default:
      return undefined;
  }
}

function isAncient(min: Value, { kind }: DataType): boolean {
  if (kind === "date") return min === null || (min as number) < FIRST_DAY;
  return kind.startsWith("timestamp") && (min === null || (min as bigint) < FIRST_MICROS);
}

function rangeReader(
  { element, leaves }: FileColumn,
  type: DataType,
): ((group: RowGroup) => Range) | undefined {
  const isFlat = !element.number(ELEMENT.children) && element.number(ELEMENT.repetition) !== REPEATED;
  const decode = isFlat ? decoderFor(element, type) : undefined;
  if (!decode) return undefined;
  return ({ rows, chunks }) => {
    const { statistics } = chunks[leaves[0]];
    const [min, max] = [STATISTICS.min, STATISTICS.max].map((id) => {
      const bytes = statistics?.bytes(id);
      return bytes ? decode(bytes) : null;
    });
    const nulls = statistics?.number(STATISTICS.nulls);
    // A writer that put NaN into one bound may have spoilt the other.
    const isTrusted = min !== null && max !== null && !isAncient(min, type);
    return {
      min: isTrusted ? min : null,
      max: isTrusted ? max : null,
      mayHoldNull: nulls !== 0,
      mayHoldValue: nulls !== rows,
      mayHoldNaN: type.kind === "double",
    };
  };
}

/** `columns` gives the file's column for an attribute's id. */
export function rowGroupRanges(columns: ReadonlyMap<number, FileColumn>): KnownRanges<RowGroup> {
  return {
    of(node: Typed) {
      const widens =
        node.kind === "cast" &&
        isIntegral(node.type) &&
        isIntegral(node.child.type) &&
        integerBits(node.child.type) <= integerBits(node.type);
      const subject = widens ? node.child : node;
      const column = subject.kind === "attribute" ? columns.get(subject.id) : undefined;
      return column && rangeReader(column, node.type);
    },
  };
}
