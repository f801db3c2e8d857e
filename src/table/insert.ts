// INSERT in SQL.
import { analyzeExpression } from "../analyzer/index.js";
import { AnalysisException, quoteName } from "../errors/index.js";
import { bound, build, type Expression, type Plan, type Relation } from "../plan/index.js";
import { changedTableName } from "../reader/tables.js";
import type { LoadedTables, SessionState } from "../session/state.js";
import { Options } from "../settings/options.js";
import type { Insert } from "../sql/commands/index.js";
import type { Field, Struct } from "../types/index.js";
import { defaultValue, fillsItself } from "../writer/column-rules.js";
import { Expressions } from "../writer/expressions.js";
import { assignByPosition, fitByPosition, namedFields } from "../writer/insert.js";
import { saveToTable } from "../writer/save.js";
import { describe } from "./description.js";
import { inPartition, type StaticValue, staticValues } from "./static-partition.js";

function isDefaultKeyword(expression: Expression): boolean {
  return expression.kind === "column" && /^default$/i.test(expression.name.join("."));
}

/** Casts each cell of VALUES by itself, so that rows need no common type, and fills in DEFAULT. */
function typedValues(session: SessionState, plan: Plan, fields: readonly Field[]): Plan {
  if (plan.kind !== "values") return plan;
  const environment = session.environment();
  const x = new Expressions(session.settings);
  const typeCell = (cell: Expression, field: Field | undefined): Expression => {
    if (!field) return cell;
    if (isDefaultKeyword(cell)) return bound(defaultValue(field, environment));
    return bound(assignByPosition(x, analyzeExpression(cell, [], environment), field));
  };
  return { ...plan, rows: plan.rows.map((row) => row.map((cell, index) => typeCell(cell, fields[index]))) };
}

function fitInsert(
  session: SessionState,
  insert: Insert,
  partition: readonly StaticValue[],
  schema: Struct,
  tables: LoadedTables,
): Relation {
  const x = new Expressions(session.settings);
  const constants = partition.map(({ name, value }) => ({ field: namedFields(schema, [name])[0], value }));
  const listed = insert.columns && namedFields(schema, insert.columns);
  const twice = listed?.find(
    (field, index) => listed.indexOf(field) < index || constants.some((constant) => constant.field === field),
  );
  if (twice)
    throw new AnalysisException(
      "COLUMN_ALREADY_EXISTS",
      `INSERT names the column ${quoteName(twice.name)} twice.`,
    );
  const omitted = schema.fields.find(
    (field) =>
      listed &&
      !listed.includes(field) &&
      !field.nullable &&
      !fillsItself(field) &&
      !constants.some((constant) => constant.field === field),
  );
  if (omitted)
    throw new AnalysisException(
      "DELTA_INSERT_COLUMN_MISMATCH",
      `INSERT leaves out ${quoteName(omitted.name)}, which is NOT NULL and has no default.`,
    );
  const fields =
    listed ?? schema.fields.filter((field) => !constants.some((constant) => constant.field === field));
  const query = session.analyze(
    insert.byName ? insert.query : typedValues(session, insert.query, fields),
    tables,
  );
  const fitted = insert.byName ? query : fitByPosition(x, query, fields, listed !== undefined);
  const added = constants.map(({ field, value }) => build.named(value, field.name));
  return build.project(fitted, [...fitted.output.map(build.kept), ...added]);
}

export async function runInsert(session: SessionState, insert: Insert, tables: LoadedTables): Promise<void> {
  const { settings } = session;
  const name = changedTableName(session, insert.table);
  const partition =
    insert.partition.size > 0
      ? staticValues(insert.partition, await describe(session, name), session.environment())
      : [];
  const dynamic =
    settings.choice("spark.sql.sources.partitionOverwriteMode", ["static", "dynamic"]) === "dynamic";
  const narrowed = insert.overwrite && partition.length > 0 && !dynamic;
  return saveToTable(session, name, {
    data: (schema) => fitInsert(session, insert, partition, schema, tables),
    mode: insert.overwrite || insert.replaceWhere ? "overwrite" : "append",
    replaceWhere: narrowed ? inPartition(partition) : insert.replaceWhere,
    options: new Options(),
    mustExist: true,
    casts: true,
  });
}
