// Window functions and their frames.
import {
  type AggregateOptions,
  entryOf,
  joinSql,
  literalSql,
  orderTerm,
  raw,
  type Sql,
  sql,
} from "../../functions/index.js";
import { toLocalSql } from "../../functions/zone.js";
import type { FrameBound, Literal, Named, Typed, WindowCall, WindowFrame } from "../../plan/index.js";
import type { DataType } from "../../types/index.js";
import { MICROS_PER_DAY } from "../../values/index.js";
import {
  type AggregateWriter,
  columnName,
  compileAggregate,
  compileExpression,
  type ExpressionScope,
} from "./expression.js";
import { aggregateCall, clause, orderTerms } from "./grouping.js";
import { numbered, ROW_ORDER } from "../rules/row-order.js";
import { render, type Select } from "./select.js";

/** Why rows that tie in a window's order should stay in the order in which they came. */
export interface InputOrder {
  readonly sorted: boolean;
  readonly small: boolean;
}

type Bound = FrameBound<Literal>;

const INTERVAL_MAKERS: Partial<Record<DataType["kind"], string>> = {
  daytimeinterval: "to_microseconds",
  yearmonthinterval: "to_months",
};

function isNegative({ value }: Literal): boolean {
  return typeof value !== "object" && Number(value) < 0;
}

function sideOf(bound: Bound): "PRECEDING" | "FOLLOWING" | undefined {
  if (!("offset" in bound)) return undefined;
  return (bound.kind === "preceding") === isNegative(bound.offset) ? "FOLLOWING" : "PRECEDING";
}

function boundSql(bound: Bound, order: Typed | undefined, scope: ExpressionScope): Sql {
  if (!("offset" in bound)) return raw(bound.kind.replace(/[A-Z]/, " $&").toUpperCase());
  const { value, type } = bound.offset;
  const size = literalSql(isNegative(bound.offset) ? -(value as number) : value, type);
  const maker = type.kind === order?.type.kind ? undefined : INTERVAL_MAKERS[type.kind];
  // The engine takes a constant month for 30 days where another window has those.
  const amount =
    maker === "to_months"
      ? sql`CASE WHEN ${compileExpression(order!, scope)} IS NULL THEN 0 ELSE ${size} END`
      : size;
  return sql`${raw(maker ?? "")}(${amount}) ${raw(sideOf(bound)!)}`;
}

function withoutZeroOffset(bound: Bound): Bound {
  return "offset" in bound && Number(bound.offset.value) === 0 ? { kind: "currentRow" } : bound;
}

function frameSql({ frame, orderBy }: WindowCall, scope: ExpressionScope): Sql {
  const [lower, upper] = [frame.lower, frame.upper].map(withoutZeroOffset);
  const [start, end] = [lower, upper].map((bound) => boundSql(bound, orderBy[0]?.expression, scope));
  // The engine's grammar refuses a frame that ends on an earlier side than it starts on. It holds no row.
  const isBackwards =
    (sideOf(lower) === "FOLLOWING" && (upper.kind === "currentRow" || sideOf(upper) === "PRECEDING")) ||
    (lower.kind === "currentRow" && sideOf(upper) === "PRECEDING");
  return isBackwards
    ? raw(" ROWS BETWEEN 1 FOLLOWING AND 0 FOLLOWING")
    : sql` ${raw(frame.unit.toUpperCase())} BETWEEN ${start} AND ${end}`;
}

function spansDays(bound: Bound): boolean {
  if (!("offset" in bound)) return false;
  const { value, type } = bound.offset;
  return type.kind !== "daytimeinterval" || (value !== 0n && (value as bigint) % MICROS_PER_DAY === 0n);
}

/** A RANGE of whole days or months is measured on the session's wall clock. */
function windowOrder({ orderBy, frame, call }: WindowCall, scope: ExpressionScope): Sql[] {
  const [key] = orderBy;
  const onWallClock =
    frame.unit === "range" &&
    key?.expression.type.kind === "timestamp" &&
    [frame.lower, frame.upper].some(spansDays);
  if (!onWallClock) return orderTerms(orderBy, scope);
  const local = toLocalSql(compileExpression(key.expression, scope), call.settings.zone);
  return [orderTerm(local, key.expression.type, key)];
}

function isWhole({ lower, upper }: WindowFrame<Literal>): boolean {
  return lower.kind === "unboundedPreceding" && upper.kind === "unboundedFollowing";
}

/** Where the row number goes to settle ties: in a RANGE frame, the window's own order would no longer see peers. */
function tieBreaker(
  { call, frame }: WindowCall,
  options: AggregateOptions,
  { small, sorted }: InputOrder,
): "window" | "arguments" | undefined {
  const countsRows = frame.unit === "rows" && !isWhole(frame) && !entryOf(call).frame;
  if (!(small || sorted) || !(options.ordered || countsRows)) return undefined;
  if (frame.unit === "rows" || isWhole(frame)) return "window";
  return small ? "arguments" : undefined;
}

function compileWindow(
  window: WindowCall,
  scope: ExpressionScope,
  input: InputOrder,
  onNumbering: () => void,
): Sql {
  const { call, partitionBy } = window;
  const partitions = clause(
    "PARTITION BY",
    partitionBy.map((key) => compileExpression(key, scope)),
  );
  const order = windowOrder(window, scope);
  const extent = entryOf(call).frame ? raw("") : frameSql(window, scope);
  const write: AggregateWriter = (name, args, options) => {
    const place = tieBreaker(window, options, input);
    if (place) onNumbering();
    const settled = [...order, ROW_ORDER];
    const orderBy = options.orderBy ?? (place === "arguments" ? joinSql(settled) : undefined);
    const over = sql`OVER (${partitions}${clause("ORDER BY", place === "window" ? settled : order)}${extent})`;
    return sql`${aggregateCall(call, name, args, { ...options, orderBy }, scope)} ${over}`;
  };
  return compileAggregate(call, scope, write, true);
}

/** As a window, such a function would work through the whole partition once for every row. */
function isComputedPerPartition({ call, frame }: WindowCall): boolean {
  return entryOf(call).holistic === true && isWhole(frame);
}

function partitionJoin({ attribute, expression }: Named<WindowCall>, rows: Sql, scope: ExpressionScope): Sql {
  const { call, partitionBy } = expression;
  const keys = partitionBy.map((key) => sql`(${compileExpression(key, scope)})`);
  const names = keys.map((_, index) => raw(`key${attribute.id}_${index}`));
  const result = compileAggregate(call, scope, (...parts) => aggregateCall(call, ...parts, scope), false);
  const columns = [
    sql`${result} AS ${columnName(attribute)}`,
    ...keys.map((key, index) => sql`${key} AS ${names[index]}`),
  ];
  const matches = keys.map((key, index) => sql`${key} IS NOT DISTINCT FROM ${names[index]}`);
  return sql`JOIN (SELECT ${joinSql(columns)} FROM ${rows}${clause("GROUP BY", names)})
    ON ${joinSql([true, ...matches], " AND ")}`;
}

/** Gives the windows' columns alone. Those of `input` stay in reach under their own names. */
export function compileWindows(
  windows: readonly Named<WindowCall>[],
  input: Select,
  scope: ExpressionScope,
  order: InputOrder,
): Select {
  const rows = raw(`partitioned${windows[0].attribute.id}`);
  const columns = new Map<number, Sql>();
  const joins: Sql[] = [];
  let needsOrder = false;
  for (const window of windows) {
    const { attribute, expression } = window;
    if (isComputedPerPartition(expression)) {
      joins.push(partitionJoin(window, rows, scope));
      columns.set(attribute.id, columnName(attribute));
    } else {
      columns.set(
        attribute.id,
        compileWindow(expression, scope, order, () => (needsOrder = true)),
      );
    }
  }
  const source = needsOrder ? numbered(input) : sql`(${render(input)})`;
  const from =
    joins.length === 0
      ? source
      : sql`(WITH ${rows} AS MATERIALIZED ${source} SELECT * FROM ${rows} ${joinSql(joins, " ")})`;
  return { from, columns, tail: raw("") };
}
