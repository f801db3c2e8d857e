// What a MERGE reports: its row of counts, and its entry in the table's history.
import type { Operation } from "../delta/index.js";
import { build, display, type Relation } from "../plan/index.js";
import { parseSchema } from "../types/index.js";
import { totalBytes, totalRows } from "../writer/data-files.js";
import { vectorMetrics, type WrittenChanges } from "../writer/row-changes.js";
import type { ResolvedClause, ResolvedMerge } from "./resolve.js";

const RESULT =
  "num_affected_rows bigint, num_updated_rows bigint, num_deleted_rows bigint, num_inserted_rows bigint";

type RowMetrics = Record<`numTargetRows${"Inserted" | "Updated" | "Deleted"}`, number> &
  Record<string, number>;

export function resultOf({
  numTargetRowsUpdated: updated,
  numTargetRowsDeleted: deleted,
  numTargetRowsInserted: inserted,
}: RowMetrics): Relation {
  return build.localRows(
    [[updated + deleted + inserted, updated, deleted, inserted].map(BigInt)],
    parseSchema(RESULT),
  );
}

/** The result of a MERGE that was skipped, because its `txnVersion` is old. */
export function noCounts(): Relation {
  return build.localRows([], parseSchema(RESULT));
}

/** `groups` are rows of file, clause and count. */
export function rowMetrics(
  clauses: readonly ResolvedClause[],
  groups: readonly number[][],
  inserted: number,
): RowMetrics {
  const count = (action: ResolvedClause["action"], when?: ResolvedClause["when"]): number =>
    groups
      .filter(([, index]) => clauses[index].action === action && (!when || clauses[index].when === when))
      .reduce((sum, [, , rows]) => sum + rows, 0);
  return {
    numTargetRowsInserted: inserted,
    numTargetRowsUpdated: count("update"),
    numTargetRowsDeleted: count("delete"),
    numTargetRowsMatchedUpdated: count("update", "matched"),
    numTargetRowsMatchedDeleted: count("delete", "matched"),
    numTargetRowsNotMatchedBySourceUpdated: count("update", "notMatchedBySource"),
    numTargetRowsNotMatchedBySourceDeleted: count("delete", "notMatchedBySource"),
  };
}

export function describeMerge(
  { condition, clauses }: ResolvedMerge,
  written: WrittenChanges,
  rows: RowMetrics,
): Operation {
  const predicates = (kind: ResolvedClause["when"]): object[] =>
    clauses
      .filter(({ when }) => when === kind)
      .map((clause) => ({
        predicate: clause.condition && display(clause.condition),
        actionType: clause.action,
      }));
  const { added, removed, actions } = written;
  return {
    operation: "MERGE",
    parameters: {
      predicate: [display(condition)],
      matchedPredicates: predicates("matched"),
      notMatchedPredicates: predicates("notMatched"),
      notMatchedBySourcePredicates: predicates("notMatchedBySource"),
    },
    metrics: {
      ...rows,
      ...vectorMetrics("numTarget", written),
      numOutputRows: totalRows(added),
      numTargetRowsCopied: totalRows(added) - rows.numTargetRowsUpdated - rows.numTargetRowsInserted,
      numTargetFilesAdded: added.length,
      numTargetBytesAdded: totalBytes(added),
      numTargetFilesRemoved: removed.length,
      numTargetBytesRemoved: totalBytes(removed),
      numTargetChangeFilesAdded: actions.filter(({ kind }) => kind === "cdc").length,
    },
  };
}
