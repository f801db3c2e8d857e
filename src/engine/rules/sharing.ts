// Finds the parts of a plan that are used twice and must be computed once.
import {
  build,
  expressionsOf,
  findAll,
  inputsOf,
  isDeterministic,
  partsOf,
  type Relation,
  type Typed,
} from "../../plan/index.js";
import { rewrite } from "./rewrite.js";
import { readsSequence } from "./row-sequences.js";

/** A part with more operators than this is not copied: in a chain of diamonds the copies would double at each step. */
const MAX_COPIED_OPERATORS = 24;

interface Facts {
  readonly operators: number;
  readonly unrepeatable: boolean;
  /** It reads a row of an enclosing query, or a recursion's previous level, so it cannot run by itself. */
  readonly dependent: boolean;
}

/** Each node once, after all its parts, with the number of its uses. Plans may be too deep for recursion. */
function bottomUp(root: Relation): { order: Relation[]; uses: Map<Relation, number> } {
  const uses = new Map([[root, 1]]);
  const order: Relation[] = [];
  const path = [{ node: root, parts: partsOf(root) }];
  while (path.length > 0) {
    const part = path.at(-1)!.parts.pop();
    if (!part) {
      order.push(path.pop()!.node);
      continue;
    }
    if (!uses.has(part)) path.push({ node: part, parts: partsOf(part) });
    uses.set(part, (uses.get(part) ?? 0) + 1);
  }
  return { order, uses };
}

function isOuter(node: Typed): boolean {
  return node.kind === "subquery"
    ? node.correlated.some(isOuter)
    : node.kind === "attribute" && node.outer === true;
}

function isDependent(node: Relation, facts: ReadonlyMap<Relation, Facts>): boolean {
  if (node.kind === "previousLevel" || findAll(expressionsOf(node), isOuter).length > 0) return true;
  if (node.kind === "join" && node.correlated?.length)
    return facts.get(node.left)!.dependent || node.correlated.some(isOuter);
  const inputs = node.kind === "recursion" ? [node.anchor] : inputsOf(node);
  return inputs.some((input) => facts.get(input)!.dependent);
}

function findShared(root: Relation): Map<Relation, Relation["shared"]> {
  const { order, uses } = bottomUp(root);
  const shared = new Map<Relation, Relation["shared"]>();
  if (order.every((node) => uses.get(node) === 1 && !readsSequence(node))) return shared;
  const facts = new Map<Relation, Facts>();
  for (const node of order) {
    const parts = partsOf(node).map((part) => facts.get(part)!);
    const operators = parts.reduce((sum, part) => sum + part.operators, 1);
    const unrepeatable =
      node.kind === "limit" ||
      parts.some((part) => part.unrepeatable) ||
      !expressionsOf(node).every(isDeterministic);
    const dependent = isDependent(node, facts);
    // A dependent part runs again for each outer row or level, and so would its inputs.
    if (dependent)
      for (const input of inputsOf(node))
        if (facts.get(input)!.unrepeatable && !facts.get(input)!.dependent) shared.set(input, "unrepeatable");
    const isShared = uses.get(node)! > 1 && !dependent && (unrepeatable || operators > MAX_COPIED_OPERATORS);
    if (isShared) shared.set(node, unrepeatable ? "unrepeatable" : "large");
    facts.set(
      node,
      isShared ? { operators: 1, unrepeatable: false, dependent } : { operators, unrepeatable, dependent },
    );
  }
  return shared;
}

/** The mark is on a projection of its own, which later rules leave whole. */
export function shareParts(root: Relation): Relation {
  const found = findShared(root);
  if (found.size === 0) return root;
  return rewrite(root, (node) =>
    found.has(node) ? { ...build.relabel({ ...node }, node.output), shared: found.get(node) } : node,
  );
}
