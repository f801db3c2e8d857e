// PROTOCOL.md, "Column Mapping". A field keeps its id and physical name for life, and no id is used twice.
import { randomUUID } from "node:crypto";
import { AnalysisException, UnsupportedOperationException } from "../errors/index.js";
import type { StoredColumn } from "../plan/index.js";
import { childNames, childTypes, type DataType, type Field, sameType, type Struct } from "../types/index.js";
import { allFields, FIELD_KEYS, mapFields, withoutFieldMetadata } from "./schema.js";

export type MappingMode = "none" | "name" | "id";

export function physicalName(field: Field, mode: MappingMode): string {
  return mode === "none" ? field.name : ((field.metadata[FIELD_KEYS.physicalName] as string) ?? field.name);
}

function fieldId(field: Field): number | undefined {
  return field.metadata[FIELD_KEYS.id] as number | undefined;
}

/** Where a field lies in the table's files. */
export function storedColumn(field: Field, mode: MappingMode, withIds: boolean): StoredColumn {
  const childrenOf = (type: DataType): StoredColumn[] => {
    if (type.kind === "struct") return type.fields.map((child) => storedColumn(child, mode, withIds));
    const names = childNames(type);
    return childTypes(type).map((child, index) => ({ name: names[index], children: childrenOf(child) }));
  };
  return {
    name: physicalName(field, mode),
    fieldId: withIds ? fieldId(field) : undefined,
    children: childrenOf(field.dataType),
    absent: field.dataType.kind === "void",
  };
}

export function withoutMapping(schema: Struct): Struct {
  return withoutFieldMetadata(schema, (key) => key.startsWith("delta.columnMapping."));
}

export function checkModeChange(from: MappingMode, to: MappingMode): void {
  if (from === to || (from === "none" && to === "name")) return;
  throw new UnsupportedOperationException(
    "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE",
    `The column mapping mode of a table cannot change from ${from} to ${to}.`,
  );
}

function pathText(path: readonly string[]): string {
  return JSON.stringify(path).toLowerCase();
}

function fieldsByPath(schema: Struct): Map<string, Field> {
  const fields = new Map<string, Field>();
  mapFields(schema, (field, path) => {
    fields.set(pathText(path), field);
    return field;
  });
  return fields;
}

const fieldsOfSchemas = new WeakMap<Struct, Map<string, Field>>();

/** `wanted` with the ids and physical names of the same fields of `table`, and otherwise a name that no file has. */
export function mappedLike(wanted: Struct, table: Struct, mode: MappingMode): Struct {
  if (!fieldsOfSchemas.has(table)) fieldsOfSchemas.set(table, fieldsByPath(table));
  return mapFields(wanted, (field, path) => {
    const stored = fieldsOfSchemas.get(table)!.get(pathText(path));
    const name = stored ? physicalName(stored, mode) : `col-${randomUUID()}`;
    return field.with({ metadata: { ...stored?.metadata, [FIELD_KEYS.physicalName]: name } });
  });
}

export interface Assignment {
  /** The table's schema until now. */
  readonly previous: Struct;
  readonly maxId: number;
  /** Mapping is being turned on, so the files hold the fields under their present names. */
  readonly upgrading: boolean;
  /** All rows are being replaced, so a field inherits only from one of the same type. */
  readonly overwriting: boolean;
}

/** Gives an id and a physical name to each field without them: those of the previous field at its path, or new ones. */
export function assignMapping(schema: Struct, assignment: Assignment): { schema: Struct; maxId: number } {
  const { upgrading, overwriting } = assignment;
  const previous = fieldsByPath(assignment.previous);
  const taken = new Set(allFields(schema).map(fieldId));
  let maxId = [...taken].reduce<number>((max, id) => Math.max(max, id ?? 0), assignment.maxId);
  const assigned = mapFields(schema, (field, path) => {
    if (fieldId(field) !== undefined && FIELD_KEYS.physicalName in field.metadata) return field;
    const before = previous.get(pathText(path));
    if (upgrading && !before && previous.size > 0) {
      throw new AnalysisException(
        "DELTA_UNSUPPORTED_COLUMN_MAPPING_SCHEMA_CHANGE",
        "Column mapping cannot be turned on while the schema changes. Do one, then the other.",
      );
    }
    const inherits =
      before &&
      fieldId(before) !== undefined &&
      !taken.has(fieldId(before)) &&
      (!overwriting || sameType(before.dataType, field.dataType));
    const name = before && (upgrading || inherits) ? physicalName(before, "name") : `col-${randomUUID()}`;
    const id = inherits ? fieldId(before)! : ++maxId;
    return field.with({
      metadata: { ...field.metadata, [FIELD_KEYS.id]: id, [FIELD_KEYS.physicalName]: name },
    });
  });
  return { schema: assigned, maxId };
}

/** Drops each mapping that `table` did not give, such as one that came with another table's column. */
export function withoutForeignMapping(schema: Struct, table: Struct): Struct {
  const key = (field: Field): string => `${fieldId(field)} ${physicalName(field, "name")}`;
  const unclaimed = new Set(allFields(table).map(key));
  return mapFields(schema, (field) => {
    if (unclaimed.delete(key(field))) return field;
    const { [FIELD_KEYS.id]: id, [FIELD_KEYS.physicalName]: name, ...metadata } = field.metadata;
    return id === undefined && name === undefined ? field : field.with({ metadata });
  });
}
