// Checks a window function against its window, and settles its frame.
import { AnalysisException } from "../errors/index.js";
import { entryOf } from "../functions/index.js";
import {
  type Call,
  display,
  type Expression,
  type SortKey,
  type Typed,
  type WindowCall,
  type WindowFrame,
} from "../plan/index.js";
import type { Settings } from "../settings/settings.js";
import { isOrderable } from "../types/index.js";
import { defaultFrame, resolveFrame, sameExtent } from "./window-frame.js";

/** Spark computes these over whole partitions only. */
const WHOLE_PARTITION_ONLY = new Set(["median", "percentile_cont", "percentile_disc", "listagg"]);

interface Specification {
  readonly partitionBy: readonly Typed[];
  readonly orderBy: readonly SortKey[];
  readonly frame: WindowFrame<Expression> | undefined;
}

function requireWindowable(call: Typed): Call {
  if (call.kind !== "call" || (call.definition.kind !== "aggregate" && call.definition.kind !== "window")) {
    throw new AnalysisException(
      "UNSUPPORTED_EXPR_FOR_WINDOW",
      `"${display(call)}" is no aggregate and no window function, so it takes no window.`,
    );
  }
  if (call.distinct) {
    throw new AnalysisException(
      "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED",
      `"${display(call)}" cannot be DISTINCT over a window. To count distinct values, take the size of collect_set.`,
    );
  }
  if (call.filter) {
    throw new AnalysisException(
      "_LEGACY_ERROR_TEMP_1030",
      `"${display(call)}" cannot have a FILTER over a window. Put a CASE in its argument instead.`,
    );
  }
  return call;
}

function checkSpecification(call: Call, { partitionBy, orderBy, frame }: Specification): void {
  const unordered = partitionBy.find(({ type }) => !isOrderable(type));
  if (unordered) {
    throw new AnalysisException(
      "EXPRESSION_TYPE_IS_NOT_ORDERABLE",
      `Cannot partition by "${display(unordered)}": "${unordered.type.sql()}" has no order.`,
    );
  }
  if (call.definition.kind === "window" && orderBy.length === 0) {
    throw new AnalysisException(
      "WINDOW_FUNCTION_WITHOUT_ORDER",
      `"${display(call)}" needs an ordered window: add orderBy.`,
    );
  }
  const isPartial =
    frame && (frame.lower.kind !== "unboundedPreceding" || frame.upper.kind !== "unboundedFollowing");
  const name = call.definition.name;
  if (
    WHOLE_PARTITION_ONLY.has(name) &&
    (name !== "listagg" || call.withinGroup) &&
    (orderBy.length > 0 || isPartial)
  ) {
    throw new AnalysisException(
      "INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC",
      `"${display(call)}" takes a window with neither an order nor a frame.`,
    );
  }
}

export function windowCall(
  target: Typed,
  specification: Specification,
  resolve: (offset: Expression) => Typed,
  settings: Settings,
): WindowCall {
  const call = requireWindowable(target);
  checkSpecification(call, specification);
  const { partitionBy, orderBy, frame: given } = specification;
  const fixed = entryOf(call).frame?.(call.args);
  const frame = given
    ? resolveFrame(given, orderBy, resolve, settings)
    : (fixed ?? defaultFrame(orderBy.length > 0));
  if (fixed && !sameExtent(frame, fixed)) {
    throw new AnalysisException(
      "WINDOW_FUNCTION_AND_FRAME_MISMATCH",
      `"${display(call)}" has its own frame: leave rowsBetween and rangeBetween out.`,
    );
  }
  return { kind: "window", call, partitionBy, orderBy, frame, type: call.type, nullable: call.nullable };
}
