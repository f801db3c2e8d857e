// UPDATE and DELETE.
import { findAttribute, unresolvedColumn } from "../analyzer/index.js";
import { type Operation, requireRemovable } from "../delta/index.js";
import { build, display, type Expression, literal, type Relation, type Typed } from "../plan/index.js";
import type { Assignment } from "../sql/commands/index.js";
import { parseSchema, T } from "../types/index.js";
import { requireDeterministic, rowCondition, skippingConditions } from "../writer/conditions.js";
import { totalBytes, totalRows } from "../writer/data-files.js";
import { deleteRows } from "../writer/delete-rows.js";
import { TRUE } from "../writer/expressions.js";
import type { WriteHost } from "../writer/host.js";
import {
  countsByFile,
  storeChanges,
  totalOf,
  vectorMetrics,
  writeRowChanges,
  type WrittenChanges,
} from "../writer/row-changes.js";
import { changeExistingTable } from "../writer/table-change.js";
import { candidateFiles, scanTarget, targetScope } from "../writer/target-rows.js";
import { resolveValue, updatedRow } from "./assignments.js";
import { stopwatch } from "./stopwatch.js";
import type { Target } from "./target.js";

/** A command that was skipped, because its `txnVersion` is old, has no count. */
function affectedRows(count?: number): Relation {
  return build.localRows(
    count === undefined ? [] : [[BigInt(count)]],
    parseSchema("num_affected_rows bigint"),
  );
}

function describe(
  operation: string,
  condition: Typed,
  written: WrittenChanges,
  metrics: Record<string, number>,
): Operation {
  const { added, removed, actions } = written;
  return {
    operation,
    parameters: { predicate: condition === TRUE ? [] : [display(condition)] },
    metrics: {
      ...metrics,
      ...vectorMetrics("num", written),
      numAddedFiles: added.length,
      numAddedBytes: totalBytes(added),
      numRemovedFiles: removed.length,
      numRemovedBytes: totalBytes(removed),
      numAddedChangeFiles: actions.filter(({ kind }) => kind === "cdc").length,
    },
  };
}

export function runDelete(
  session: WriteHost,
  target: Target,
  condition: Expression | undefined,
): Promise<Relation> {
  return changeExistingTable(session, target, async (change, snapshot) => {
    if (change.repeated) return affectedRows();
    const watch = stopwatch();
    let scanTimeMs = 0;
    const deletion = await deleteRows(
      change,
      snapshot,
      { ...target, condition },
      () => (scanTimeMs = watch.lap()),
    );
    // As in Delta, a DELETE that finds nothing does not use up its txnVersion.
    if (deletion.actions.length === 0) return affectedRows(0);
    const metrics = {
      numDeletedRows: deletion.count,
      numCopiedRows: totalRows(deletion.added),
      scanTimeMs,
      rewriteTimeMs: watch.lap(),
      executionTimeMs: watch.total(),
    };
    await change.commit(deletion.actions, describe("DELETE", deletion.condition, deletion, metrics));
    return affectedRows(deletion.count);
  });
}

export function runUpdate(
  session: WriteHost,
  target: Target,
  update: { readonly condition?: Expression; readonly assignments: readonly Assignment[] },
): Promise<Relation> {
  return changeExistingTable(session, target, async (change, snapshot) => {
    const { environment } = change;
    const watch = stopwatch();
    const scope = targetScope(snapshot, target);
    const columns = scope.output;
    const condition = rowCondition(update.condition, scope, environment);
    const assignments = update.assignments.map(({ target: name, value }) => {
      const match = findAttribute(name, columns, environment.settings);
      if (!match) throw unresolvedColumn(name, columns);
      return {
        path: [match.attribute.name, ...match.fields],
        value: resolveValue(value, scope, environment),
      };
    });
    const { schema, partitionColumns } = snapshot;
    const after = updatedRow(columns, assignments, { schema, partitionColumns, environment, evolves: false });
    const used = [condition, ...assignments.flatMap(({ value }) => (value === "default" ? [] : [value]))];
    used.forEach(requireDeterministic);
    requireRemovable(snapshot);
    if (change.repeated) return affectedRows();
    const files = await candidateFiles(change, snapshot, columns, skippingConditions(condition));
    const rows = scanTarget(snapshot, files, columns, used);
    const changed = await storeChanges(change, rows, build.filter(rows.relation, condition), {
      before: columns,
      after,
      extra: [],
    });
    const counts = await countsByFile(change, changed);
    const scanTimeMs = watch.lap();
    const written = await writeRowChanges(change, snapshot, {
      files,
      counts,
      changed: { ...changed, deleted: literal(false, T.boolean) },
    });
    const count = totalOf(counts);
    const metrics = {
      numUpdatedRows: count,
      numCopiedRows: totalRows(written.added) - count,
      scanTimeMs,
      rewriteTimeMs: watch.lap(),
      executionTimeMs: watch.total(),
    };
    await change.commit(written.actions, describe("UPDATE", condition, written, metrics));
    return affectedRows(count);
  });
}
