// The operators that have several inputs, and subqueries.
import { SparkException } from "../../errors/index.js";
import { asType, joinSql, name, raw, type Sql, sql } from "../../functions/index.js";
import {
  type Attribute,
  idsOf,
  type Join,
  type JoinType,
  type Needed,
  neededFrom,
  type Recursion,
  type Relation,
  type SetOperation,
  type Subquery,
} from "../../plan/index.js";
import type { Compilation } from "./compilation.js";
import { compileJoinCondition } from "./conditions.js";
import { nest, onlyColumns, render, renderColumns, type Select, selectFrom } from "./select.js";

const JOINS: Readonly<Record<JoinType, string>> = {
  inner: "JOIN",
  cross: "JOIN",
  left: "LEFT JOIN",
  right: "RIGHT JOIN",
  full: "FULL JOIN",
  semi: "SEMI JOIN",
  anti: "ANTI JOIN",
};

function positionName(position: number): Sql {
  return name(`o${position}`);
}

/** Reads a table or a query that has these columns by position. */
export function selectByPosition(from: Sql, columns: readonly Attribute[]): Select {
  return { from, columns: new Map(columns.map(({ id }, position) => [id, positionName(position)])) };
}

/** A query that gives these columns in order, as `o0`, `o1`... in exactly their engine types. */
export function queryByPosition(select: Select, columns: readonly Attribute[]): Sql {
  const whole = idsOf(columns).size < columns.length ? nest(select) : select;
  return renderColumns(
    whole,
    columns.map(
      ({ id, type }, position) => sql`${asType(whole.columns.get(id)!, type)} AS ${positionName(position)}`,
    ),
  );
}

export function compileQuery(relation: Relation, compilation: Compilation): Sql {
  return queryByPosition(compilation.select(relation, idsOf(relation.output)), relation.output);
}

function depthAbove(inputs: readonly Select[]): number {
  return inputs.reduce((deepest, { depth = 0 }) => Math.max(deepest, depth), 0) + 1;
}

export function compileSubquery(
  { form, relation, nullable, negated = false }: Subquery,
  values: readonly Sql[],
  compilation: Compilation,
): Sql {
  if (form === "exists") return sql`EXISTS (${queryByPosition(compilation.select(relation, new Set()), [])})`;
  const query = compileQuery(relation, compilation);
  if (form === "scalar") return sql`(${query})`;
  if (values.length === 1) {
    const member = sql`(${values[0]} IN (${query}))`;
    return nullable ? sql`coalesce(${member}, ${negated})` : member;
  }
  // The engine compares rows as structs, where nulls are equal; SQL's IN is unknown there.
  const equal = joinSql(
    values.map((value, position) => sql`${value} = ${positionName(position)}`),
    " AND ",
  );
  const any = (test: Sql): Sql => sql`EXISTS (SELECT 1 FROM (${query}) WHERE ${test})`;
  return any(nullable && negated ? sql`(${equal}) IS NOT FALSE` : equal);
}

export function compileJoin(node: Join, needed: Needed, compilation: Compilation): Select {
  const { condition, correlated = [] } = node;
  const wanted = neededFrom(node.left, node, needed);
  const sides = [node.left, node.right].map((side) => {
    const own = idsOf(side.output.filter(({ id }) => wanted.has(id)));
    return onlyColumns(compilation.select(side, own), (id) => own.has(id));
  });
  const [left, right] = sides.map(render);
  const keyword = raw(JOINS[node.type] + (correlated.length > 0 ? " LATERAL" : ""));
  const on = condition ? compileJoinCondition(condition, compilation.scope()) : raw("true");
  const select = selectFrom(
    sql`(${left}) ${keyword} (${right}) ON ${on}`,
    idsOf(node.output.filter(({ id }) => needed.has(id))),
  );
  return { ...select, depth: depthAbove(sides) };
}

export function compileSetOperation(node: SetOperation, needed: Needed, compilation: Compilation): Select {
  const wanted = ({ output }: Relation): Attribute[] =>
    output.filter((_, position) => node.operator !== "union" || needed.has(node.output[position].id));
  const inputs = node.inputs.map((input) => compilation.select(input, idsOf(wanted(input))));
  const queries = inputs.map(
    (select, index) => sql`(${queryByPosition(select, wanted(node.inputs[index]))})`,
  );
  const operator = ` ${node.operator.toUpperCase()}${node.all ? " ALL" : ""} `;
  return {
    ...selectByPosition(sql`(${joinSql(queries, operator)})`, wanted(node)),
    depth: depthAbove(inputs),
  };
}

export function recursionTable(id: number): Sql {
  return raw(`recursion${id}`);
}

/** Each row carries its level, so that the first one past the limit raises Spark's error. */
export function compileRecursion(
  { id, anchor, step, maxLevels, maxRows, output }: Recursion,
  compilation: Compilation,
): Select {
  const table = recursionTable(id);
  const failure = (condition: string, message: string): Sql =>
    compilation.scope().runtime.fail(() => new SparkException(condition, message));
  const tooDeep = failure(
    "RECURSION_LEVEL_LIMIT_EXCEEDED",
    `The recursion has not ended after ${maxLevels} levels. Allow more with MAX RECURSION LEVEL, or with spark.sql.cteRecursionLevelLimit.`,
  );
  const tooMany = failure(
    "RECURSION_ROW_LIMIT_EXCEEDED",
    `The recursion gives more than ${maxRows} rows. Allow more with spark.sql.cteRecursionRowLimit.`,
  );
  const counted = (before: Sql): Sql =>
    sql`CASE WHEN ${before} + count(*) OVER () > ${maxRows} THEN ${tooMany} ELSE ${before} + count(*) OVER () END`;
  const level = sql`(SELECT max(level) FROM ${table})`;
  const first = sql`SELECT *, 1::BIGINT AS level, ${counted(sql`0`)} AS total FROM (${compileQuery(anchor, compilation)})`;
  const nextLevel = sql`CASE WHEN ${level} >= ${maxLevels} THEN ${tooDeep} ELSE ${level} + 1 END`;
  const nextTotal = counted(sql`(SELECT max(total) FROM ${table})`);
  const next = sql`SELECT *, ${nextLevel}, ${nextTotal} FROM (${compileQuery(step, compilation)})`;
  return {
    ...selectByPosition(sql`(WITH RECURSIVE ${table} AS (${first} UNION ALL ${next}) FROM ${table})`, output),
    depth: 1,
  };
}
