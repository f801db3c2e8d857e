// The members of `F` that build syntax rather than call a function of the registry.
import { call, type Expression } from "../../plan/index.js";
import type { DataType } from "../../types/index.js";
import { requireString } from "../arguments.js";
import {
  Column,
  columnExpression,
  columnExpressions,
  type ColumnOrLiteral,
  type ColumnOrName,
  conditionExpression,
  refuseBareBoolean,
  textExpression,
  valueExpression,
} from "../column.js";
import { literalOf } from "../literal.js";

export { udf } from "../udf.js";

/** The column of this name. Dots lead into structs; backticks protect a name that has them. */
export function col(name: string): Column {
  return new Column(columnExpression(name));
}

/** The same as `col`. */
export function column(name: string): Column {
  return col(name);
}

/** A constant: `lit(1)` is an int, `lit(1n)` a long and `lit(1.5)` a double. A type says what JavaScript cannot: `lit(1, "double")`. */
export function lit(value: ColumnOrLiteral): Column;
export function lit(value: unknown, type: DataType | string): Column;
export function lit(value: unknown, type?: DataType | string | number): Column {
  // `values.map(F.lit)` passes an index here.
  return new Column(
    type === undefined || typeof type === "number" ? valueExpression(value) : literalOf(value, type),
  );
}

/** An expression in SQL. */
export function expr(str: string): Column {
  return new Column(textExpression(requireString("str", str)));
}

/** Starts a CASE; go on with `.when()` and `.otherwise()`. */
export function when(condition: Column, value: ColumnOrLiteral): Column {
  return new Column(call("when", conditionExpression(condition), valueExpression(value)));
}

/** PySpark's `~`. */
export function not(condition: ColumnOrName): Column {
  return new Column(call("not", columnExpression(refuseBareBoolean("argument of not()", condition))));
}

function connect(name: string, conditions: readonly Column[], none: boolean): Column {
  const parts = conditions.map((part) => valueExpression(refuseBareBoolean(`argument of ${name}()`, part)));
  return parts.length === 0
    ? lit(none)
    : new Column(parts.reduce((all, next): Expression => call(name, all, next)));
}

/** PySpark's `&`, over any number of conditions. */
export function and(...conditions: readonly Column[]): Column {
  return connect("and", conditions, true);
}

/** PySpark's `|`, over any number of conditions. */
export function or(...conditions: readonly Column[]): Column {
  return connect("or", conditions, false);
}

/** A struct of these columns, under their names. */
export function struct(...cols: readonly (ColumnOrName | readonly ColumnOrName[])[]): Column {
  return new Column(call("struct", ...columnExpressions(cols)));
}

function asColumn(value: ColumnOrName): Column {
  return new Column(columnExpression(value));
}

/** Ascending order, nulls first. */
export function asc(col: ColumnOrName): Column {
  return asColumn(col).asc();
}

/** Descending order, nulls last. */
export function desc(col: ColumnOrName): Column {
  return asColumn(col).desc();
}

/** Ascending order, nulls first. */
export function asc_nulls_first(col: ColumnOrName): Column {
  return asColumn(col).asc_nulls_first();
}

/** Ascending order, nulls last. */
export function asc_nulls_last(col: ColumnOrName): Column {
  return asColumn(col).asc_nulls_last();
}

/** Descending order, nulls first. */
export function desc_nulls_first(col: ColumnOrName): Column {
  return asColumn(col).desc_nulls_first();
}

/** Descending order, nulls last. */
export function desc_nulls_last(col: ColumnOrName): Column {
  return asColumn(col).desc_nulls_last();
}

/** Calls a built-in or registered function by its name. */
export function call_function(funcName: string, ...cols: ColumnOrName[]): Column {
  return new Column(call(requireString("funcName", funcName), ...columnExpressions(cols)));
}

/** The same as `call_function`. */
export function call_udf(udfName: string, ...cols: ColumnOrName[]): Column {
  return call_function(udfName, ...cols);
}

/** Asks a Spark Connect server to broadcast the frame. In process the engine chooses how to join. */
export function broadcast<Frame extends { hint(name: string): Frame }>(df: Frame): Frame {
  return df.hint("broadcast");
}
