// Rules that hold for every commit, whichever operation made it.
import { internalError, notSupported, UnsupportedOperationException } from "../errors/index.js";
import { childTypes, type DataType } from "../types/index.js";
import { isFileAction, type LogAction, ofKind } from "./actions.js";
import type { TableDefinition } from "./definition.js";
import { pathKey } from "./paths.js";

/** A command that may remove rows is refused on an append-only table even where it would find none. */
export function requireRemovable(table: TableDefinition): void {
  if (!table.property("appendOnly")) return;
  throw new UnsupportedOperationException(
    "DELTA_CANNOT_MODIFY_APPEND_ONLY",
    "This table allows only appends. To change or delete its rows, set its property delta.appendOnly to false.",
  );
}

function checkFiles(table: TableDefinition, actions: readonly LogAction[]): void {
  for (const kind of ["add", "remove"] as const) {
    const paths = ofKind(actions, kind).map(pathKey);
    if (new Set(paths).size < paths.length)
      throw internalError(`A commit has two ${kind} actions for one file.`);
  }
  const partitions = table.partitionFields.map((field) => table.physicalName(field));
  for (const { path, partitionValues, deletionVector } of ofKind(actions, "add")) {
    if (!partitions.every((name) => name in partitionValues))
      throw internalError(`${path} lacks a partition value.`);
    if (deletionVector && !table.supports("deletionVectors"))
      throw internalError(`${path} has a deletion vector, which its table does not allow.`);
  }
}

/** The logical name of each field, by its physical path. */
function namesByPhysicalPath(table: TableDefinition): Map<string, string> {
  const names = new Map<string, string>();
  const visit = (type: DataType, above: string): void => {
    if (type.kind !== "struct")
      return childTypes(type).forEach((child, index) => visit(child, `${above}\0${index}`));
    type.fields.forEach((field) => {
      const path = `${above}\0${table.physicalName(field)}`;
      names.set(path, field.name);
      visit(field.dataType, path);
    });
  };
  visit(table.schema, "");
  return names;
}

/** Whether a mapped field of `before` is gone from `after`, or has another name there. */
function dropsOrRenames(before: TableDefinition, after: TableDefinition): boolean {
  if (before.mappingMode === "none" && after.mappingMode === "none") return false;
  const now = namesByPhysicalPath(after);
  return [...namesByPhysicalPath(before)].some(([path, name]) => now.get(path) !== name);
}

/** Such a table has a second description for other engines, which would go on showing the rows of before. */
function refuseOtherFormats(table: TableDefinition): void {
  const [formats, manifest] = [
    "universalFormat.enabledFormats",
    "compatibility.symlinkFormatManifest.enabled",
  ] as const;
  const advice = (name: string): string =>
    `lakeframe would leave it stale. Write with Spark, or unset delta.${name}.`;
  if (table.property(formats)) throw notSupported("Keeping the metadata of Delta UniForm", advice(formats));
  if (table.property(manifest)) throw notSupported("Keeping a symlink manifest", advice(manifest));
}

export function checkCommit(
  before: TableDefinition | undefined,
  table: TableDefinition,
  actions: readonly LogAction[],
): void {
  checkFiles(table, actions);
  if (actions.length > 0) refuseOtherFormats(table);
  if (!before) return;
  if (ofKind(actions, "remove").some(({ dataChange }) => dataChange)) requireRemovable(before);
  if (!table.recordsChanges || table.metadata === before.metadata) return;
  const startsMapping = before.mappingMode === "none" && table.mappingMode !== "none";
  const changesRows = actions.some((action) => isFileAction(action) && action.dataChange);
  if (changesRows && (startsMapping || dropsOrRenames(before, table))) {
    throw new UnsupportedOperationException(
      "DELTA_BLOCK_COLUMN_MAPPING_AND_CDC_OPERATION",
      "With the change data feed on, one commit cannot both change rows and drop, rename or start mapping columns.",
    );
  }
}
