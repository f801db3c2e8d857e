// A frame that meets itself: the second use gets column identities of its own, and remembers what they copy.
import { AnalysisException, quoteName } from "../errors/index.js";
import {
  type Attribute,
  build,
  type Expression,
  idsOf,
  inputsOf,
  nodesOf,
  type Relation,
  renew,
  visibleAndHidden,
} from "../plan/index.js";

/** The frames that a frame was made from. Analysis may rebuild their nodes, so its tree need not hold them. */
const parents = new WeakMap<Relation, readonly Relation[]>();

export function rememberParents(relation: Relation, frames: readonly Relation[]): void {
  if (!frames.includes(relation)) parents.set(relation, frames);
}

function derivesFrom(relation: Relation, origin: Relation): boolean {
  return nodesOf(relation, (node) => [...inputsOf(node), ...(parents.get(node) ?? [])]).includes(origin);
}

/** Gives new identities to the columns that `right` shares with `left`. */
export function separate(right: Relation, left: Relation): Relation {
  const taken = idsOf(visibleAndHidden(left));
  if (!visibleAndHidden(right).some(({ id }) => taken.has(id))) return right;
  const own = (attribute: Attribute): Attribute =>
    taken.has(attribute.id)
      ? { ...renew(attribute), copies: [...(attribute.copies ?? []), { id: attribute.id, left, right }] }
      : attribute;
  return { ...build.relabel(right, right.output.map(own)), hidden: right.hidden?.map(own), sealed: true };
}

/**
 * Refuses `origin.col(...)` where it could mean the right side of a self-join. As in Spark, `origin.col("*")`
 * takes the left side if that is made from `origin`.
 */
export function refuseAmbiguous(
  column: Attribute,
  origin: Relation,
  candidates: readonly Attribute[],
  star: boolean,
): void {
  const ambiguous = candidates.some(({ copies }) =>
    copies?.some(
      ({ id, left, right }) =>
        id === column.id && derivesFrom(right, origin) && !(star && derivesFrom(left, origin)),
    ),
  );
  if (!ambiguous) return;
  throw new AnalysisException(
    "AMBIGUOUS_COLUMN_REFERENCE",
    `${quoteName(column.name)} is on both sides of a self-join. Name the sides with alias("a") and alias("b"), and write F.col("a.${column.name}").`,
    { parameters: { name: quoteName(column.name) } },
  );
}

function boundColumnId(expression: Expression): number | undefined {
  return expression.kind === "bound" && expression.typed.kind === "attribute"
    ? expression.typed.id
    : undefined;
}

/** In a join's condition, a column that is compared with itself means the left one and its copy on the right. */
export function pairSides(condition: Expression, right: Relation): Expression {
  if (condition.kind !== "call" || !right.output.some(({ copies }) => copies)) return condition;
  const [first, second] = condition.args;
  const id = ["=", "==", "<=>"].includes(condition.name) ? boundColumnId(first) : undefined;
  const copy =
    id !== undefined &&
    id === boundColumnId(second) &&
    right.output.find(({ copies }) => copies?.at(-1)?.id === id);
  const args: Expression[] = copy
    ? [
        { kind: "bound", typed: { ...copy, id, copies: undefined } },
        { kind: "bound", typed: copy },
      ]
    : condition.args.map((arg) => pairSides(arg, right));
  return { ...condition, args };
}
