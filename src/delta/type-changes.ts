// PROTOCOL.md, "Type Widening". Old files keep their types, so a reader must refuse a change that it cannot make.
import { quoteNames, UnsupportedOperationException } from "../errors/index.js";
import {
  type DataType,
  holdsExactly,
  integerBits,
  isIntegral,
  type Json,
  sameType,
  T,
  typeFromJson,
} from "../types/index.js";
import type { TableDefinition } from "./definition.js";
import { FIELD_KEYS, mapFields } from "./schema.js";

/** The changes that Delta's type widening allows. */
export function canWiden(from: DataType, to: DataType): boolean {
  if (isIntegral(from) && isIntegral(to)) return integerBits(to) > integerBits(from);
  if (to.kind === "double") return from.kind === "float" || (isIntegral(from) && from.kind !== "long");
  if (to.kind === "timestamp_ntz") return from.kind === "date";
  // Parquet stores a byte and a short as an int, so the decimal must have room for one.
  const stored = isIntegral(from) && from.kind !== "long" ? T.int : from;
  return to.kind === "decimal" && !sameType(from, to) && holdsExactly(stored, to);
}

function isReadable(from: DataType, to: DataType): boolean {
  return sameType(from, to) || canWiden(from, to) || (from.kind === "string" && to.kind === "string");
}

export function assertTypeChangesReadable(table: TableDefinition, root: string): void {
  if (!table.supports("typeWidening") && !table.supports("typeWidening-preview")) return;
  mapFields(table.schema, (field, path) => {
    const changes = (field.metadata[FIELD_KEYS.typeChanges] ?? []) as readonly Record<string, Json>[];
    for (const { fromType, toType } of changes) {
      const [from, to] = [typeFromJson(fromType), typeFromJson(toType)];
      if (isReadable(from, to)) continue;
      throw new UnsupportedOperationException(
        "DELTA_UNSUPPORTED_TYPE_CHANGE_IN_SCHEMA",
        `Cannot read the table at ${root}: ${quoteNames(path)} was changed from ${from.sql()} to ${to.sql()}, ` +
          "which type widening does not allow. Rewrite the table with the engine that changed it.",
        { parameters: { fieldName: path.join("."), fromType: from.sql(), toType: to.sql() } },
      );
    }
    return field;
  });
}
