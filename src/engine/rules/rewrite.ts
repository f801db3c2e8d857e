// The walk that all rules share. It keeps a stack of its own, because a plan may be of any depth.
import { inputsOf, partsOf, type Relation, withParts } from "../../plan/index.js";

/** Something that each node asks of its inputs, such as the columns that it reads. */
export interface Flow<Wish> {
  /** What is asked of a subquery, and of a part that is computed once for several uses. */
  whole(part: Relation): Wish;
  below(relation: Relation, input: Relation, position: number, wish: Wish): Wish;
  /** Such a node is left as it is, with all below it. */
  skips?(relation: Relation): boolean;
}

/**
 * Gives each node to `change` from the top down, with what is asked of it, and goes on into the parts of the result.
 * What takes a leaf's place is left as it is. A part without changes stays the same object.
 */
export function rewriteAlong<Wish>(
  root: Relation,
  flow: Flow<Wish>,
  first: Wish,
  change: (relation: Relation, wish: Wish) => Relation,
): Relation {
  const done = new Map<Relation, { wish: Wish; result: Relation }>();
  const path: { given: Relation; wish: Wish; node: Relation; parts: Relation[]; results: Relation[] }[] = [];
  const enter = (given: Relation, wish: Wish): void => {
    const isSkipped = flow.skips?.(given);
    const node = isSkipped ? given : change(given, wish);
    const isFinal = isSkipped || (node !== given && partsOf(given).length === 0);
    path.push({ given, wish, node, parts: isFinal ? [] : partsOf(node), results: [] });
  };
  for (enter(root, first); ;) {
    const { given, wish, node, parts, results } = path.at(-1)!;
    const position = results.length;
    if (position < parts.length) {
      const part = parts[position];
      const isOwn = position < inputsOf(node).length && !part.shared;
      const asked = isOwn ? flow.below(node, part, position, wish) : flow.whole(part);
      const known = done.get(part);
      if (known && (part.shared || known.wish === asked)) results.push(known.result);
      else enter(part, asked);
      continue;
    }
    const result = results.every((part, index) => part === parts[index]) ? node : withParts(node, results);
    done.set(given, { wish, result });
    path.pop();
    if (path.length === 0) return result;
    path.at(-1)!.results.push(result);
  }
}

/** As `rewriteAlong`, for a change that depends on the node alone. A part that is used twice is changed once. */
export function rewrite(
  root: Relation,
  change: (relation: Relation) => Relation,
  skips?: (relation: Relation) => boolean,
): Relation {
  return rewriteAlong(root, { whole: () => undefined, below: () => undefined, skips }, undefined, change);
}
