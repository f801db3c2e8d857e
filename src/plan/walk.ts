// Walks over analysed expressions and relations.
import type { Relation } from "./relation.js";
import type { Attribute, Call, SortKey, Subquery, Typed } from "./typed.js";

type Change = (child: Typed) => Typed;

const NO_CHILDREN: readonly Typed[] = [];

function mapKeys(keys: readonly SortKey[], change: Change): SortKey[] {
  return keys.map((key) => ({ ...key, expression: change(key.expression) }));
}

function mapCall(node: Call, change: Change): Call {
  const args = node.args.map((arg) => change(arg));
  return {
    ...node,
    args,
    filter: node.filter && change(node.filter),
    withinGroup: node.withinGroup && mapKeys(node.withinGroup, change),
  };
}

/** A window's own function is part of the window node, so it is never visited as an aggregate. */
function mapChildren(node: Typed, change: Change): Typed {
  switch (node.kind) {
    case "literal":
    case "attribute":
      return node;
    case "call":
      return mapCall(node, change);
    case "cast":
    case "field":
      return { ...node, child: change(node.child) };
    case "lambda":
      return { ...node, body: change(node.body) };
    case "window":
      return {
        ...node,
        call: mapCall(node.call, change),
        partitionBy: node.partitionBy.map((key) => change(key)),
        orderBy: mapKeys(node.orderBy, change),
      };
    case "subquery":
      return { ...node, values: node.values.map((value) => change(value)) };
  }
}

export function childrenOf(node: Typed): readonly Typed[] {
  if (node.kind === "literal" || node.kind === "attribute") return NO_CHILDREN;
  if (node.kind === "cast" || node.kind === "field") return [node.child];
  if (node.kind === "call" && !node.filter && !node.withinGroup) return node.args;
  const children: Typed[] = [];
  mapChildren(node, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

export function contains(node: Typed, test: (node: Typed) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** The parts of the expressions that pass `test`, at any depth. */
export function findAll(nodes: readonly Typed[], test: (node: Typed) => boolean): Typed[] {
  const found: Typed[] = [];
  const visit = (node: Typed): void => {
    if (test(node)) found.push(node);
    childrenOf(node).forEach(visit);
  };
  nodes.forEach(visit);
  return found;
}

/** Replaces, from the top down, each node for which `change` gives a result. */
export function replace(node: Typed, change: (node: Typed) => Typed | undefined): Typed {
  return change(node) ?? mapChildren(node, (child) => replace(child, change));
}

export function substitute(node: Typed, replacements: ReadonlyMap<number, Typed>): Typed {
  return replace(node, (part) => (part.kind === "attribute" ? replacements.get(part.id) : undefined));
}

/** The columns that the expressions read, those of enclosing queries included. */
export function referencesOf(nodes: readonly Typed[]): Attribute[] {
  const found = new Map<number, Attribute>();
  const visit = (node: Typed): void => {
    if (node.kind === "attribute") found.set(node.id, node);
    if (node.kind === "subquery") node.correlated.forEach(visit);
    childrenOf(node).forEach(visit);
    if (node.kind === "lambda") node.parameters.forEach(({ id }) => found.delete(id));
  };
  nodes.forEach(visit);
  return [...found.values()];
}

export function idsOf(attributes: readonly Attribute[]): Set<number> {
  return new Set(attributes.map(({ id }) => id));
}

export function visibleAndHidden({ output, hidden }: Relation): readonly Attribute[] {
  return hidden?.length ? [...output, ...hidden] : output;
}

export function isAggregate(node: Typed): boolean {
  return node.kind === "call" && node.definition.kind === "aggregate";
}

export function isDeterministic(node: Typed): boolean {
  return !contains(node, (part) => part.kind === "call" && part.definition.deterministic === false);
}

/** Whether it gives the same value for the same row, wherever and however often it is computed. */
export function isRepeatable(node: Typed): boolean {
  return isDeterministic(node) && !contains(node, ({ kind }) => kind === "subquery");
}

export function operandsOf(connective: string, node: Typed): Typed[] {
  const continues = node.kind === "call" && node.definition.name === connective;
  return continues ? node.args.flatMap((arg) => operandsOf(connective, arg)) : [node];
}

/** The parts of `a AND b AND c`. */
export function conjunctsOf(node: Typed): Typed[] {
  return operandsOf("and", node);
}

export function inputsOf(relation: Relation): readonly Relation[] {
  if (relation.kind === "join") return [relation.left, relation.right];
  if (relation.kind === "setOperation") return relation.inputs;
  if (relation.kind === "recursion") return [relation.anchor, relation.step];
  return "input" in relation ? [relation.input] : [];
}

/** The node over other inputs, which must have the same output. */
export function withInputs(relation: Relation, inputs: readonly Relation[]): Relation {
  if (relation.kind === "join") return { ...relation, left: inputs[0], right: inputs[1] };
  if (relation.kind === "setOperation") return { ...relation, inputs };
  if (relation.kind === "recursion") return { ...relation, anchor: inputs[0], step: inputs[1] };
  return "input" in relation ? { ...relation, input: inputs[0] } : relation;
}

/** Changes the node's own expressions. Aggregates and windows must stay what they are. */
export function mapExpressions(relation: Relation, change: Change): Relation {
  const each = <Column extends { readonly expression: Typed }>(columns: readonly Column[]): Column[] =>
    columns.map((column) => ({ ...column, expression: change(column.expression) }));
  switch (relation.kind) {
    case "values":
      return { ...relation, rows: relation.rows.map((row) => row.map((cell) => change(cell))) };
    case "project":
      return { ...relation, expressions: relation.expressions.map((expression) => change(expression)) };
    case "filter":
      return { ...relation, condition: change(relation.condition) };
    case "join":
      return { ...relation, condition: relation.condition && change(relation.condition) };
    case "aggregate":
      return { ...relation, keys: each(relation.keys), aggregates: each(relation.aggregates) };
    case "window":
      return { ...relation, windows: each(relation.windows) };
    case "sort":
      return { ...relation, order: each(relation.order) };
    case "generate":
      return { ...relation, generator: change(relation.generator) };
    default:
      return relation;
  }
}

export function expressionsOf(relation: Relation): readonly Typed[] {
  if (relation.kind === "project") return relation.expressions;
  const expressions: Typed[] = [];
  mapExpressions(relation, (expression) => {
    expressions.push(expression);
    return expression;
  });
  return expressions;
}

/** Each rule walks the whole plan, and would search every expression again. */
const knownSubqueries = new WeakMap<Relation, readonly Subquery[]>();

export function subqueriesOf(relation: Relation): readonly Subquery[] {
  let found = knownSubqueries.get(relation);
  if (!found) {
    found = findAll(expressionsOf(relation), ({ kind }) => kind === "subquery") as Subquery[];
    knownSubqueries.set(relation, found);
  }
  return found;
}

/** The inputs, and the relations of its subqueries. */
export function partsOf(relation: Relation): Relation[] {
  return [...inputsOf(relation), ...subqueriesOf(relation).map((subquery) => subquery.relation)];
}

/** The node over other parts, in the order of `partsOf`. */
export function withParts(relation: Relation, parts: readonly Relation[]): Relation {
  const count = inputsOf(relation).length;
  const result = withInputs(relation, parts.slice(0, count));
  const subqueries = subqueriesOf(relation);
  if (subqueries.length === 0) {
    knownSubqueries.set(result, subqueries);
    return result;
  }
  const changed = new Map(subqueries.map((subquery, index) => [subquery.relation, parts[count + index]]));
  const swap = (node: Typed): Typed | undefined =>
    node.kind === "subquery"
      ? {
          ...node,
          relation: changed.get(node.relation)!,
          values: node.values.map((value) => replace(value, swap)),
        }
      : undefined;
  return mapExpressions(result, (expression) => replace(expression, swap));
}

/** Each node of a plan once, level by level from the top. */
export function nodesOf(
  root: Relation,
  below: (node: Relation) => readonly Relation[] = partsOf,
): Relation[] {
  const nodes = new Set([root]);
  for (const node of nodes) for (const part of below(node)) nodes.add(part);
  return [...nodes];
}
