// An object may lack fields of the schema and have others. But a field that no row has, beside a key much like it, is a slip.
import { PySparkValueError, quoteName } from "../errors/index.js";
import { nearMiss } from "../settings/near-miss.js";
import { containsKind, type DataType, type Struct } from "../types/index.js";
import { entriesOf, isRecord, keysOf, propertyReader, rowParts } from "../values/index.js";

function byPosition(value: unknown): readonly unknown[] | undefined {
  return Array.isArray(value) ? (value as unknown[]) : rowParts(value)?.values;
}

function checkKeys(records: readonly Record<string, unknown>[], { names }: Struct, path: string): void {
  const absent = names.filter((name) => !records.some((record) => name in record));
  if (absent.length === 0) return;
  for (const key of keysOf(records)) {
    const meant = names.includes(key) ? undefined : nearMiss(key, absent);
    if (meant === undefined) continue;
    throw new PySparkValueError(
      "FIELD_NOT_FOUND",
      `No row has the field ${quoteName(path + meant)}, so it would be all null, but there is a ${quoteName(path + key)}. Mend the spelling; if both are meant, give ${quoteName(meant)} a null.`,
    );
  }
}

/** `values` are those of one column or field, in all the rows. They have been found to fit its type. */
export function refuseMisspeltFields(values: readonly unknown[], type: DataType, path = ""): void {
  const check = (part: DataType, step: string, gather: (value: unknown) => unknown): void => {
    if (containsKind(part, "struct")) refuseMisspeltFields(values.flatMap(gather), part, `${path}${step}.`);
  };
  if (type.kind === "array") check(type.elementType, "element", (list) => list);
  if (type.kind === "map") {
    check(type.keyType, "key", (map) => entriesOf(map)?.map(([key]) => key));
    check(type.valueType, "value", (map) => entriesOf(map)?.map(([, item]) => item));
  }
  if (type.kind !== "struct") return;
  checkKeys(values.filter((value) => !byPosition(value)).filter(isRecord), type, path);
  type.fields.forEach(({ name, dataType }, index) => {
    const byName = propertyReader(name);
    check(dataType, name, (value) => [
      byPosition(value)?.[index] ?? (isRecord(value) ? byName(value) : null),
    ]);
  });
}
