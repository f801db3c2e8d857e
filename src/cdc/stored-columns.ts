// A column is stored under a name that stands for its name and type. So segments of any schema share one table, and a
// batch that fails after it has brought a new column is in no other's way.
import { createHash } from "node:crypto";
import type { DataFrame } from "../api/data-frame.js";
import { type DataType, type Field, type Struct, T } from "../types/index.js";
import { BATCH, column, KIND, PINNED, SEEN_AT } from "./columns.js";

const FIXED_TYPE = [BATCH, KIND, SEEN_AT, PINNED];

/** Numbers the fields of structs, whose names may be such as only column mapping allows. */
function storedType(type: DataType): DataType {
  if (type.kind === "array") return T.array(storedType(type.elementType));
  if (type.kind === "map") return T.map(storedType(type.keyType), storedType(type.valueType));
  if (type.kind !== "struct") return type;
  return T.struct(type.fields.map(({ dataType }, index) => T.field(`_${index}`, storedType(dataType))));
}

function storedName({ name, dataType }: Field): string {
  if (FIXED_TYPE.includes(name)) return name;
  const digest = createHash("sha256").update(JSON.stringify([name, storedType(dataType).jsonValue()]));
  return `${name.replace(/\W/g, "_")}_${digest.digest("hex").slice(0, 8)}`;
}

export function toStored(events: DataFrame, { fields }: Struct): DataFrame {
  return events.select(
    fields.map((field) => column(field.name).cast(storedType(field.dataType)).alias(storedName(field))),
  );
}

export function fromStored(rows: DataFrame, { fields }: Struct): DataFrame {
  return rows.select(fields.map((field) => column(storedName(field)).cast(field.dataType).alias(field.name)));
}
