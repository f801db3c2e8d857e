// What the aggregates' entries share.
import { AnalysisException, quoteName } from "../../../errors/index.js";
import { display, type SortKey } from "../../../plan/index.js";
import {
  type Analysis,
  defineFunction,
  type Example,
  type FunctionDefinition,
  type Lowering,
} from "../../definition.js";
import { allPresent } from "../../nulls.js";
import type { Sql } from "../../sql.js";

export function defineAggregate(definition: Omit<FunctionDefinition, "kind">): FunctionDefinition {
  return defineFunction({ ...definition, kind: "aggregate" });
}

/** An example over a column `x` that holds these values. */
export function overValues(call: string, values: string, result: unknown): Example[] {
  return [{ sql: `SELECT ${call} FROM VALUES ${values} AS t(x)`, result }];
}

/** An example over the columns `x` and `y`. */
export function overPairs(call: string, pairs: string, result: unknown): Example[] {
  return [{ sql: `SELECT ${call} FROM VALUES ${pairs} AS t(x, y)`, result }];
}

/** The group's values that are not null, in no order; null where it has none. */
export function presentValues(value: Sql, { aggregate }: Lowering): Sql {
  return aggregate("list", [value], { where: allPresent([value]) });
}

/** A column's name that shows only the first argument. */
export const displayFirst: FunctionDefinition["display"] = ([value], { name, distinct }) =>
  `${name}(${distinct ? "DISTINCT " : ""}${value})`;

export function invalidWithinGroup(subclass: string, name: string, reason: string): AnalysisException {
  return new AnalysisException(
    `INVALID_WITHIN_GROUP_EXPRESSION.${subclass}`,
    `${quoteName(name)} ${reason}.`,
  );
}

/** The one ordering of a function that takes its values from WITHIN GROUP. */
export function soleOrdering({ name, withinGroup, distinct }: Analysis): SortKey {
  if (!withinGroup)
    throw invalidWithinGroup("WITHIN_GROUP_MISSING", name, "needs WITHIN GROUP (ORDER BY ...)");
  if (distinct)
    throw invalidWithinGroup("DISTINCT_UNSUPPORTED", name, "cannot be DISTINCT with WITHIN GROUP");
  if (withinGroup.length === 1) return withinGroup[0];
  throw invalidWithinGroup("WRONG_NUM_ORDERINGS", name, `takes one ordering, but got ${withinGroup.length}`);
}

export function displayOrdering({ expression, ascending }: Omit<SortKey, "nullsFirst">): string {
  return `WITHIN GROUP (ORDER BY ${display(expression)}${ascending ? "" : " DESC"})`;
}
