import { notSupported } from "../errors/index.js";
import { contains, display, isAggregate, isDeterministic, type Typed } from "../plan/index.js";
import { castValue, type Value } from "../values/index.js";
import { entryOf } from "./definition.js";
import { relativeDate } from "./relative-dates.js";

/** The value of an expression that needs no row and no engine; otherwise undefined. It throws what evaluating it would. */
export function constantValue(node: Typed): Value | undefined {
  if (node.kind === "literal") return node.value;
  if (node.kind === "cast") {
    const value = constantValue(node.child);
    if (value === undefined || relativeDate(node, value)) return undefined;
    return castValue(value, node.child.type, node.type, node);
  }
  if (node.kind !== "call") return undefined;
  const { evaluate, deterministic, acceptsNull } = entryOf(node);
  if (!evaluate || deterministic === false) return undefined;
  const args: Value[] = [];
  for (const arg of node.args) {
    const value = constantValue(arg);
    if (value === undefined) return undefined;
    args.push(value);
  }
  if (!acceptsNull && args.includes(null)) return null;
  return evaluate(node)(...(args as never[]));
}

/** As `constantValue`, but undefined where evaluating fails: that error belongs to the rows that reach it. */
export function safeConstantValue(node: Typed): Value | undefined {
  try {
    return constantValue(node);
  } catch {
    return undefined;
  }
}

/** As `constantValue`, for a place that needs the value now: a constant that only the engine can compute is refused. */
export function knownValue(node: Typed): Value | undefined {
  const value = constantValue(node);
  const varies = (part: Typed): boolean =>
    ["attribute", "subquery", "window"].includes(part.kind) || isAggregate(part);
  if (value !== undefined || !isDeterministic(node) || contains(node, varies)) return value;
  throw notSupported(`Computing "${display(node)}" before the query runs`, "Write its value as a literal.");
}
