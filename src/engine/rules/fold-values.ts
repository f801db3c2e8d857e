import { safeConstantValue } from "../../functions/index.js";
import { build, type Relation, schemaOf } from "../../plan/index.js";
import type { Value } from "../../values/index.js";
import { rewrite } from "./rewrite.js";

/** VALUES up to this many cells go into the query's text, since their table would serve only one action. */
const MAX_VALUES_CELLS = 100;

/** A long VALUES list becomes rows in memory, if all its cells are constants. */
export function foldValues(root: Relation): Relation {
  return rewrite(root, (node) => {
    const { output } = node;
    if (node.kind !== "values" || node.rows.length * Math.max(output.length, 1) <= MAX_VALUES_CELLS)
      return node;
    const rows = node.rows.map((row) => row.map(safeConstantValue));
    if (rows.some((row) => row.includes(undefined))) return node;
    return { ...build.localRows(rows as Value[][], schemaOf(output)), output, transient: true };
  });
}
