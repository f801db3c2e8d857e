// Failing a query on purpose.
import { SparkRuntimeException } from "../../../errors/index.js";
import { display } from "../../../plan/index.js";
import { T } from "../../../types/index.js";
import { defineFunction, type FunctionDefinition, type Lowering } from "../../definition.js";
import { asType } from "../../representation.js";
import { type Sql, sql } from "../../sql.js";
import { alwaysNullable, stringLiteral, stringParameter, textParameter } from "../signatures.js";

function raise(message: Sql, { fail }: Lowering): Sql {
  const error = (errorMessage: string): SparkRuntimeException =>
    new SparkRuntimeException("USER_RAISED_EXCEPTION", errorMessage, {
      parameters: { errorMessage },
    });
  return asType(fail(error, sql`coalesce(${message}, 'null')`), T.void);
}

export const assertionFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: "raise_error",
    doc: "Fails the query with this message, for any row that reaches it.",
    parameters: [textParameter("errMsg")],
    returns: alwaysNullable(T.void),
    display: ([message]) => `raise_error(USER_RAISED_EXCEPTION, map(errorMessage, ${message}))`,
    lower: ([message], lowering) => raise(message, lowering),
    examples: [{ sql: "CASE WHEN 1 > 2 THEN raise_error('out of order') ELSE 'fine' END", result: "fine" }],
  }),
  defineFunction({
    name: "assert_true",
    doc: "Null where the condition is true; otherwise it fails the query.",
    parameters: [{ name: "col", type: T.boolean }, stringParameter("errMsg", { optional: true, text: true })],
    coerce: ([condition, message]) => [
      condition,
      message ?? stringLiteral(`'${display(condition)}' is not true!`),
    ],
    returns: alwaysNullable(T.void),
    lower: ([condition, message], lowering) =>
      sql`CASE WHEN ${condition} THEN NULL ELSE ${raise(message, lowering)} END`,
    examples: [{ sql: "assert_true(1 < 2)", result: null }],
  }),
];
