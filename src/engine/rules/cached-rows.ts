import type { Relation } from "../../plan/index.js";
import { cachedRows, isCached } from "../cache.js";
import type { Source } from "../source.js";
import { rewrite } from "./rewrite.js";

/** A cached part becomes a scan of its kept rows. */
export function readCachedRows(root: Relation): Relation {
  return rewrite(root, (node) => {
    if (!isCached(node)) return node;
    let rows: Promise<Relation> | undefined;
    const source: Source = {
      description: "cached rows",
      open: ({ action }) => (rows ??= cachedRows(node, action)),
    };
    return { kind: "scan", source, output: node.output };
  });
}
