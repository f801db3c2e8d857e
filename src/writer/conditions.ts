// The conditions of UPDATE, DELETE and MERGE.
import { analyzeExpression, asCondition, type Environment, requireRowLevel } from "../analyzer/index.js";
import { AnalysisException } from "../errors/index.js";
import {
  type Attribute,
  conjunctsOf,
  display,
  type Expression,
  isDeterministic,
  isMetadataColumn,
  isRepeatable,
  referencesOf,
  type Relation,
  type Typed,
} from "../plan/index.js";
import { TRUE } from "./expressions.js";

export function rowCondition(
  expression: Expression | undefined,
  columns: readonly Attribute[] | Relation,
  environment: Environment,
): Typed {
  if (!expression) return TRUE;
  return asCondition(
    requireRowLevel(analyzeExpression(expression, columns, environment), "This condition"),
    "WHERE",
  );
}

/** Spark reads a table twice for an UPDATE or a DELETE, so it takes nothing there that may differ between the two. */
export function requireDeterministic(value: Typed): void {
  if (isDeterministic(value)) return;
  throw new AnalysisException(
    "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
    `UPDATE and DELETE cannot hold "${display(value)}", which differs from call to call. Use a MERGE whose source computes it.`,
  );
}

/** The parts of a condition by which files can be skipped. */
export function skippingConditions(condition: Typed): Typed[] {
  return conjunctsOf(condition).filter(
    (part) => isRepeatable(part) && !referencesOf([part]).some(isMetadataColumn),
  );
}
