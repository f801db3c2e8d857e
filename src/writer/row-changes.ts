// Turns updated, deleted and inserted rows into files and log actions. UPDATE, DELETE and MERGE all end here.
import { type AddFile, type FileAction, liveRows, ofKind, removalOf, type Snapshot } from "../delta/index.js";
import { type Attribute, build, literal, type Named, type Relation, type Typed } from "../plan/index.js";
import { T } from "../types/index.js";
import { conform } from "./assign.js";
import { newRows, totalBytes, writeChangeData, writeData } from "./data-files.js";
import { markDeleted } from "./deletion-vectors.js";
import { int, text } from "./expressions.js";
import type { TableChange } from "./table-change.js";
import { countBy, scanTarget, type TargetRows } from "./target-rows.js";

/** Neighbouring files are rewritten together up to this size. A larger one goes alone, and so keeps its range of keys. */
const GROUP_BYTES = 8 * 2 ** 20;
const NULL_LONG = literal(null, T.long);

/** The target rows that change, stored in the engine. */
export interface ChangedRows {
  readonly rows: Relation;
  readonly file: Attribute;
  readonly row: Attribute;
  readonly deleted: Typed;
  /** Both images are in the table's new schema. `before` is kept only for the feed, `after` only if rows are updated. */
  readonly before: readonly Attribute[];
  readonly after: readonly Attribute[];
  readonly rowId?: Attribute;
}

export interface RowChanges {
  readonly files: readonly AddFile[];
  readonly changed: ChangedRows;
  /** How many rows change, by position in `files`. */
  readonly counts: ReadonlyMap<number, number>;
  /** New rows in the table's schema, stored in the engine. */
  readonly inserted?: Relation;
}

/** Runs `rows` once, and keeps of each what `ChangedRows` needs, then `extra`. */
export async function storeChanges(
  change: TableChange,
  target: TargetRows,
  rows: Relation,
  values: { before: readonly Typed[]; after: readonly Typed[]; extra: readonly Attribute[] },
): Promise<Omit<ChangedRows, "deleted">> {
  const image = (row: readonly Typed[]): Named[] => row.map((value) => build.named(value, "value"));
  const before = image(change.transaction.table.recordsChanges ? values.before : []);
  const after = image(values.after);
  const { file, row, tracking } = target;
  const kept = [file, row, ...tracking.slice(0, 1), ...values.extra].map(build.kept);
  const stored = await change.action.store(build.project(rows, [...kept, ...before, ...after]));
  return {
    rows: stored,
    file,
    row,
    rowId: tracking[0],
    before: before.map(({ attribute }) => attribute),
    after: after.map(({ attribute }) => attribute),
  };
}

function updatedRows({ x }: TableChange, changed: ChangedRows, rows: Relation): Relation[] {
  if (changed.after.length === 0) return [];
  return [
    newRows(build.filter(rows, x.call("not", changed.deleted)), [
      ...changed.after,
      ...(changed.rowId ? [changed.rowId, NULL_LONG] : []),
    ]),
  ];
}

function groupsOf({ files, counts }: RowChanges): number[][] {
  const groups: number[][] = [];
  let bytes = Infinity;
  for (const index of [...counts.keys()].sort((a, b) => a - b)) {
    if (bytes + files[index].size > GROUP_BYTES) {
      groups.push([]);
      bytes = 0;
    }
    groups.at(-1)!.push(index);
    bytes += files[index].size;
  }
  return groups;
}

/** What a group of files becomes: its untouched rows, and its updated ones. */
function rewrittenRows(
  change: TableChange,
  snapshot: Snapshot,
  { files, changed, counts }: RowChanges,
  group: readonly number[],
): Relation[] {
  const { x, transaction } = change;
  const own = build.filter(
    changed.rows,
    x.and([x.call(">=", changed.file, int(group[0])), x.call("<=", changed.file, int(group.at(-1)!))]),
  );
  const partly = group.filter((index) => counts.get(index) !== liveRows(files[index]));
  if (partly.length === 0) return updatedRows(change, changed, own);
  const old = scanTarget(
    snapshot,
    partly.map((index) => files[index]),
  );
  const sameFile =
    group.length > 1
      ? [x.call("=", x.call("array[]", literal(partly, T.array(T.int, false)), old.file), changed.file)]
      : [];
  const untouched = build.join(
    old.relation,
    own,
    "anti",
    x.and([x.call("=", old.row, changed.row), ...sameFile]),
  );
  return [
    newRows(untouched, [...conform(x, old.columns, transaction.table.schema), ...old.tracking]),
    ...updatedRows(change, changed, own),
  ];
}

function feedRows({ x }: TableChange, { changed, inserted }: RowChanges): Relation[] {
  const { rows, before, after, deleted } = changed;
  return [
    newRows(rows, [...before, x.cases([[deleted, text("delete")]], text("update_preimage"))]),
    ...(after.length > 0
      ? [newRows(build.filter(rows, x.call("not", deleted)), [...after, text("update_postimage")])]
      : []),
    ...(inserted ? [newRows(inserted, [...inserted.output, text("insert")])] : []),
  ];
}

export interface WrittenChanges {
  readonly actions: FileAction[];
  /** New data files, and old ones that are gone whole. */
  readonly added: readonly AddFile[];
  readonly removed: readonly AddFile[];
  /** Old files that stay, with a new deletion vector. */
  readonly marked: readonly AddFile[];
}

export async function writeRowChanges(
  change: TableChange,
  snapshot: Snapshot,
  changes: RowChanges,
): Promise<WrittenChanges> {
  const { table } = change.transaction;
  const { files, changed, counts, inserted } = changes;
  const tracked = changed.rowId !== undefined;
  const vectors = table.writesDeletionVectors;
  const touched = [...counts.keys()].map((index) => files[index]);
  const writes: Relation[][] = [];
  if (vectors && counts.size > 0) writes.push(updatedRows(change, changed, changed.rows));
  for (const group of vectors ? [] : groupsOf(changes))
    writes.push(rewrittenRows(change, snapshot, changes, group));
  if (inserted) {
    const rows = newRows(inserted, [...inserted.output, ...(tracked ? [NULL_LONG, NULL_LONG] : [])]);
    // New rows share a file with the changed ones, unless that would widen a large file's range of keys.
    const joinsLast = vectors || totalBytes(touched) <= GROUP_BYTES;
    const last = joinsLast ? writes.pop() : undefined;
    writes.push([...(last ?? []), rows]);
  }
  const added: AddFile[] = [];
  for (const parts of writes.filter(({ length }) => length > 0))
    added.push(...(await writeData(change, build.unionAll(parts), { tracked })));

  const replacements = vectors
    ? await markDeleted(change, snapshot, changes)
    : touched.map((file) => removalOf(file, change.time));
  const staying = new Set(ofKind(replacements, "add").map(({ path }) => path));
  // Readers can tell inserts, and deletes by vector, from the adds and removes alone.
  const onlyHides = vectors && changed.after.length === 0 && !inserted;
  const needsFeed = table.recordsChanges && counts.size > 0 && !onlyHides;
  const feed = needsFeed ? await writeChangeData(change, feedRows(change, changes)) : [];
  return {
    actions: [...added, ...replacements, ...feed],
    added,
    removed: touched.filter((file) => !staying.has(file.path)),
    marked: touched.filter((file) => staying.has(file.path)),
  };
}

/** The counts of deletion vectors, under the names that the history gives them after this prefix. */
export function vectorMetrics(prefix: string, { removed, marked }: WrittenChanges): Record<string, number> {
  const withVector = (files: readonly AddFile[]): number =>
    files.filter(({ deletionVector }) => deletionVector).length;
  return {
    [`${prefix}DeletionVectorsAdded`]: marked.length,
    [`${prefix}DeletionVectorsRemoved`]: withVector([...removed, ...marked]),
    [`${prefix}DeletionVectorsUpdated`]: withVector(marked),
  };
}

export async function countsByFile(
  change: TableChange,
  { rows, file }: Pick<ChangedRows, "rows" | "file">,
): Promise<Map<number, number>> {
  return new Map((await countBy(change, rows, [file])) as [number, number][]);
}

export function totalOf(counts: ReadonlyMap<number, number>): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
