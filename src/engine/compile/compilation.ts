// What the compilers of the operators have in common.

import { referencesOf, type Relation, type Typed } from "../../plan/index.js";
import type { ExpressionScope } from "./expression.js";
import type { Select } from "./select.js";

/** The ids of the columns that something above needs. Only those are computed. */
export type Needed = ReadonlySet<number>;

export interface Compilation {
  /** The result has at least those needed columns that the relation outputs. */
  select(relation: Relation, needed: Needed): Select;
  /** For expressions over a select's columns or, without one, over columns under their own names. */
  scope(select?: Select): ExpressionScope;
}

/** An operator with one input: what it needs of that, and what it makes of it. */
export interface Step {
  readonly needs: Needed;
  finish(input: Select): Select;
}

/** `needed`, and the columns that the expressions read. */
export function alsoReading(needed: Iterable<number>, expressions: readonly Typed[]): Set<number> {
  const ids = new Set(needed);
  for (const { id } of referencesOf(expressions)) ids.add(id);
  return ids;
}
