// Scans give their rows in one order. Joins, aggregations and ties in a sort do not, so below a sequence they are sorted.
import { callFunction } from "../../functions/index.js";
import {
  type Aggregate,
  type Deduplicate,
  build,
  inputsOf,
  nodesOf,
  type Relation,
  type SortKey,
  subqueriesOf,
  type Typed,
} from "../../plan/index.js";
import { Settings } from "../../settings/settings.js";
import { isCached } from "../cache.js";
import { withRowIndex } from "../row-numbers.js";
import { rewrite } from "./rewrite.js";
import { hasSmallSources, orderSource } from "./row-order.js";
import { readsSequence } from "./row-sequences.js";

/** The parts to sort for the relation's rows to come in the same order on every run. */
function unsettledParts(relation: Relation): Relation[] {
  // A join is sorted above the filters and projections on it, which the engine must see to plan it.
  let top = relation;
  for (let node = relation; ; node = node.input) {
    if (node.kind === "sort") return [node];
    if (node.kind === "aggregate" || node.kind === "deduplicate") {
      if (node.keys.length === 0) return [];
      return hasSmallSources(node) ? [node, ...unsettledParts(node.input)] : [node];
    }
    if (node.kind === "setOperation" && node.operator === "union" && node.all)
      return node.inputs.flatMap(unsettledParts);
    if (node.kind === "join" || node.kind === "setOperation" || node.kind === "recursion") return [top];
    if (!("input" in node)) return [];
    const isSorted = (): boolean => orderSource(node).kind === "sort";
    if (node.kind === "window" && !isSorted()) return [node];
    if (subqueriesOf(node).length > 0 && !isSorted() && !hasSmallSources(node)) return [top];
    if (readsSequence(node)) return [];
    if (node.kind === "limit") top = node.input;
  }
}

function ascending(keys: readonly Typed[]): SortKey[] {
  return keys.map((expression) => ({ expression, ascending: true, nullsFirst: true }));
}

/** An order in which only rows that are alike tie. */
function totalOrder(relation: Relation): SortKey[] {
  switch (relation.kind) {
    case "aggregate":
      return ascending(relation.output.slice(0, relation.output.length - relation.aggregates.length));
    case "deduplicate":
      return ascending(relation.keys);
    case "window": {
      const { partitionBy, orderBy } = relation.windows.at(-1)!.expression;
      const leading = [...ascending(partitionBy), ...orderBy];
      return [
        ...leading.filter(({ expression }) => expression.kind === "attribute"),
        ...ascending(relation.output),
      ];
    }
    default:
      return ascending(relation.output);
  }
}

/** Groups in the order of their first rows, as one Spark partition gives them. Numbering many rows would be slow. */
function byFirstRow(relation: Aggregate | Deduplicate): Relation {
  const settings = new Settings();
  const { relation: input, index } = withRowIndex(relation.input, settings);
  const first = build.named(callFunction("min", [index], settings), "first");
  const [groups, position] =
    relation.kind === "aggregate"
      ? [
          build.aggregate(input, { ...relation, aggregates: [...relation.aggregates, first] }),
          first.attribute,
        ]
      : [{ ...relation, input, output: input.output }, index];
  return {
    ...build.sort(groups, [...ascending([position]), ...totalOrder(relation)]),
    output: relation.output,
  };
}

function settled(relation: Relation): Relation {
  if ((relation.kind === "aggregate" || relation.kind === "deduplicate") && hasSmallSources(relation))
    return byFirstRow(relation);
  if (relation.kind !== "sort") {
    const order = totalOrder(relation);
    // The copy is not among the unsettled parts.
    return order.length > 0 ? build.sort({ ...relation }, order) : relation;
  }
  if (unsettledParts(relation.input).length > 0)
    return { ...relation, order: [...relation.order, ...totalOrder(relation)] };
  // Rows that tie stay as they came, as in Spark.
  const { relation: input, index } = withRowIndex(relation.input, new Settings());
  return { ...relation, input, order: [...relation.order, ...ascending([index])] };
}

export function settleOrder(root: Relation): Relation {
  const unsettled = new Set(nodesOf(root).filter(readsSequence).flatMap(inputsOf).flatMap(unsettledParts));
  if (unsettled.size === 0) return root;
  return rewrite(root, (node) => (unsettled.has(node) ? settled(node) : node), isCached);
}
