// What the compilers of the operators have in common.

import type { Needed, Relation } from "../../plan/index.js";
import type { ExpressionScope } from "./expression.js";
import type { Select } from "./select.js";

export interface Compilation {
  /** The result has at least those needed columns that the relation outputs. */
  select(relation: Relation, needed: Needed): Select;
  /** For expressions over a select's columns or, without one, over columns under their own names. */
  scope(select?: Select): ExpressionScope;
}
