import { callFunction, castTo, entryOf } from "../functions/index.js";
import { build, literal, type Relation, type Typed, type WindowCall } from "../plan/index.js";
import type { Settings } from "../settings/settings.js";
import { T } from "../types/index.js";

/** Counts the rows from 0: in their order, or in any within each partition. `index` is a long, over `relation`. */
export function withRowIndex(
  input: Relation,
  settings: Settings,
  partitionBy: readonly Typed[] = [],
): { relation: Relation; index: Typed } {
  const call = callFunction("row_number", [], settings);
  const window: WindowCall = {
    kind: "window",
    call,
    partitionBy,
    orderBy: [],
    frame: entryOf(call).frame!([]),
    type: call.type,
    nullable: false,
  };
  const column = build.named(window, "row_number");
  const index = callFunction("-", [column.attribute, literal(1n, T.long)], settings);
  return { relation: build.window(input, [column]), index };
}

/** Cuts each partition into runs of `length` rows. `run` is the number of a row's run, as the text that a write splits by. */
export function withRuns(
  input: Relation,
  partitionBy: readonly Typed[],
  length: number,
  settings: Settings,
): { relation: Relation; run: Typed } {
  const { relation, index } = withRowIndex(input, settings, partitionBy);
  const run = callFunction("div", [index, literal(BigInt(length), T.long)], settings);
  return { relation, run: castTo(run, T.string, settings) };
}
