// A server has each built-in itself, and none of the helpers that analysis expands some of them to.
import { analysisOf, entryOf, findFunction } from "../../functions/index.js";
import { type Call, childrenOf, idsOf, referencesOf, replace, type Typed } from "../../plan/index.js";

/**
 * The call that `node` is the expansion of. Its arguments are taken from where they stand in `node` now, since
 * analysis may have put columns in their place. Undefined if it has done so with a larger part.
 */
function asWritten(node: Typed, call: Call, expansion: Typed): Call | undefined {
  const current = new Map<Typed, Typed>();
  const pair = (before: Typed, now: Typed): void => {
    if (current.has(before)) return;
    current.set(before, now);
    const [parts, partsNow] = [childrenOf(before), childrenOf(now)];
    if (before.kind === now.kind && parts.length === partsNow.length && !call.args.includes(before))
      parts.forEach((part, index) => pair(part, partsNow[index]));
  };
  pair(expansion, node);
  const args = call.args.map((arg) => replace(arg, (part) => current.get(part)));
  const inReach = idsOf(referencesOf([node]));
  return referencesOf(args).every(({ id }) => inReach.has(id)) ? { ...call, args } : undefined;
}

/** The same value, by what Spark's SQL has. */
export function forServer(node: Call): Typed {
  if (!node.written) {
    const { name, args, settings } = node;
    const inBuiltIns = entryOf(node).inBuiltIns?.(args, analysisOf(name, args, settings));
    return inBuiltIns ?? node;
  }
  const { call, expansion } = node.written;
  const isItself = expansion.kind === "call" && expansion.definition === node.definition;
  const expanded = isItself ? { ...node, written: expansion.written } : node.args[0];
  // A literal is kept, because the explicit casts would hide from the server what settled it.
  const isBuiltIn = expansion.kind !== "literal" && findFunction(call.name) === call.definition;
  return (
    (isBuiltIn && asWritten(expanded, call, expansion)) ||
    (expanded.kind === "call" ? forServer(expanded) : expanded)
  );
}
