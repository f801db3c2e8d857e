// Delta keeps a string's collation in its field's metadata. Compared as binary, such strings give other answers.
import { notSupported, quoteName } from "../errors/index.js";
import type { Field } from "../types/index.js";
import type { TableDefinition } from "./definition.js";
import { allFields, FIELD_KEYS } from "./schema.js";

/** Refuses a column that has a collation at any depth. */
export function refuseCollation(column: Field): void {
  const collation = [column, ...allFields(column.dataType)]
    .flatMap(({ metadata }) => Object.values(metadata[FIELD_KEYS.collations] ?? {}))
    .find((name) => !/\bUTF8_BINARY$/i.test(String(name)));
  if (collation === undefined) return;
  throw notSupported(
    `The collation ${String(collation)} of the column ${quoteName(column.name)}`,
    "The table's other columns can be read.",
  );
}

/** Any change may compare values, in a condition or a constraint. */
export function refuseCollations(table: TableDefinition): void {
  table.schema.fields.forEach(refuseCollation);
}
