// Finds text that a type would accept and not keep.
import { type Column, type DataFrame, type DataType, functions as F, type StructField } from "../../index.js";
import { changedTextPattern } from "../../records/common/index.js";
import { column } from "../columns.js";

function isLost(text: Column, type: DataType): Column | undefined {
  const pattern = changedTextPattern(type);
  if (pattern === undefined) return undefined;
  return (type.kind === "date" ? F.regexp_replace(text, " 12:00(:00)? AM$", "") : text).rlike(pattern);
}

/** For each column in which a condition holds, one of the values for which it does. */
export async function examplesOf(
  rows: DataFrame,
  conditions: readonly (readonly [name: string, condition: Column | undefined])[],
): Promise<Map<string, string>> {
  const checked = conditions.flatMap(([name, condition]) => (condition ? [{ name, condition }] : []));
  if (checked.length === 0) return new Map();
  const examples = checked.map(({ name, condition }) =>
    F.min(F.when(condition, column(name).cast("string"))),
  );
  const [found] = await rows.agg(examples).collect();
  return new Map(checked.flatMap(({ name }, index) => (found[index] === null ? [] : [[name, found[index]]])));
}

/** `text` has the file's columns as strings. */
export function lostText(text: DataFrame, fields: readonly StructField[]): Promise<Map<string, string>> {
  return examplesOf(
    text,
    fields.map(({ name, dataType }) => [name, isLost(column(name), dataType)]),
  );
}
