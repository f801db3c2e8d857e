import { type DataType, type Field, type Struct, T } from "./data-type.js";
import { parseDataType } from "./ddl.js";
import { containsType, withoutLengthLimits } from "./inspect.js";

/** Where a string column's metadata keeps its CHAR or VARCHAR type. */
export const DECLARED_TYPE_KEY = "__CHAR_VARCHAR_TYPE_STRING";

/** The type with its CHAR and VARCHAR lengths. */
export function declaredType({ metadata, dataType }: Pick<Field, "metadata" | "dataType">): DataType {
  const declared = metadata[DECLARED_TYPE_KEY];
  return typeof declared === "string" ? parseDataType(declared) : dataType;
}

export function hasLengthLimit(type: DataType): boolean {
  return containsType(type, (part) => part.kind === "string" && part.limit !== undefined);
}

/** A table stores CHAR and VARCHAR as strings, with each column's declared type beside them. */
export function withPlainStrings({ fields }: Struct): Struct {
  const noted = fields.map((field) =>
    hasLengthLimit(field.dataType)
      ? field.with({ metadata: { ...field.metadata, [DECLARED_TYPE_KEY]: field.dataType.simpleString() } })
      : field,
  );
  return withoutLengthLimits(T.struct(noted));
}
