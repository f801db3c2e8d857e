// From a write's data to rows with exactly the table's columns.
import { AnalysisException, quoteName } from "../errors/index.js";
import { build, type Relation, type Typed } from "../plan/index.js";
import type { Field } from "../types/index.js";
import { conform, rowsOf } from "./assign.js";
import {
  asStored,
  defaultValue,
  fillsItself,
  generatedValue,
  isGenerated,
  isIdentity,
} from "./column-rules.js";
import { numberRows, refuseExplicitIdentity } from "./identity.js";
import type { TableChange } from "./table-change.js";

/** Fills the columns that the data lacks. `numbered` are the identity columns among them. */
export function tableRows(
  { transaction, environment, x }: TableChange,
  data: Relation,
): { rows: Relation; numbered: Field[] } {
  const { schema, partitionColumns } = transaction.table;
  const stored = (value: Typed, field: Field): Typed => asStored(x, value, field, partitionColumns);
  const given = new Set(data.output.map(({ name }) => name.toLowerCase()));
  const isMissing = (field: Field): boolean => !given.has(field.name.toLowerCase());
  schema.fields.filter((field) => !isMissing(field)).forEach(refuseExplicitIdentity);
  const missing = schema.fields.filter(isMissing);
  const required = missing.find((field) => !field.nullable && !fillsItself(field));
  if (required)
    throw new AnalysisException(
      "DELTA_MISSING_NOT_NULL_COLUMN_VALUE",
      `The column ${quoteName(required.name)} is NOT NULL, but the data does not have it.`,
    );
  const numbered = missing.filter(isIdentity);
  const values = conform(x, data.output, schema, (field) => defaultValue(field, environment)).map(
    (value, index) => stored(value, schema.fields[index]),
  );
  const filled = numberRows(x, rowsOf(data, values, schema), numbered);
  const columns = schema.fields.map((field, index) =>
    isMissing(field) && isGenerated(field)
      ? build.named(stored(generatedValue(field, filled.output, environment), field), field.name)
      : build.kept(filled.output[index]),
  );
  return { rows: build.project(filled, columns), numbered };
}
