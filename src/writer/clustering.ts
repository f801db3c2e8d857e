// PROTOCOL.md, "Clustered Table". A domain holds the columns, by their physical names.
import {
  type DomainMetadata,
  hasBounds,
  indexedColumns,
  leavesOf,
  type Snapshot,
  type TableDefinition,
  type Transaction,
} from "../delta/index.js";
import { AnalysisException, quoteName } from "../errors/index.js";
import type { DataType, Field } from "../types/index.js";
import { findField } from "./schema-merge.js";

const DOMAIN = "delta.clustering";
const MAX_COLUMNS = 4;

export function clusteringColumns(snapshot: Snapshot): (readonly string[])[] {
  const stored = snapshot.domains.get(DOMAIN);
  const paths = stored
    ? (JSON.parse(stored.configuration) as { clusteringColumns: string[][] }).clusteringColumns
    : [];
  const leaves = leavesOf(snapshot, snapshot.dataFields);
  return paths.map(
    (path) => leaves.find(({ physicalPath }) => physicalPath.join("\0") === path.join("\0"))?.path ?? path,
  );
}

export function clusteringNames(snapshot: Snapshot): string[] {
  return clusteringColumns(snapshot).map((path) => path.join("."));
}

function physicalPathOf(table: TableDefinition, name: string): readonly string[] {
  const leaf = indexedColumns(table).find(({ path }) => path.join(".").toLowerCase() === name.toLowerCase());
  if (leaf) return leaf.physicalPath;
  throw new AnalysisException(
    "DELTA_CLUSTERING_COLUMN_MISSING_STATS",
    `The table cannot be clustered by ${quoteName(name)}: it has no such column, or keeps no statistics for it.`,
  );
}

function fieldNamed(type: DataType, [name, ...below]: readonly string[]): Field | undefined {
  const field = type.kind === "struct" ? findField(type, name) : undefined;
  return field && below.length > 0 ? fieldNamed(field.dataType, below) : field;
}

/** For columns that a user chooses; those that a table has already are taken as they are. */
export function checkClusteringColumns({ schema }: TableDefinition, columns: readonly string[]): void {
  if (columns.length > MAX_COLUMNS)
    throw new AnalysisException(
      "DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS",
      `A table can be clustered by ${MAX_COLUMNS} columns at most, not by ${columns.length}.`,
    );
  for (const [index, name] of columns.entries()) {
    if (columns.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index)
      throw new AnalysisException(
        "DELTA_DUPLICATE_COLUMNS_FOUND",
        `CLUSTER BY names ${quoteName(name)} twice.`,
      );
    const field = findField(schema, name) ?? fieldNamed(schema, name.split("."));
    if (!field)
      throw new AnalysisException(
        "DELTA_COLUMN_NOT_FOUND_IN_SCHEMA",
        `The table has no column ${quoteName(name)} to cluster by.`,
      );
    if (!hasBounds(field.dataType))
      throw new AnalysisException(
        "DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED",
        `${quoteName(name)} is ${field.dataType.sql()}. Cluster by numbers, strings, dates or timestamps.`,
      );
  }
}

/** The action that sets the table's clustering columns; without `columns`, the ones it has must still exist. */
export function clusteringDomain(
  transaction: Transaction,
  columns: readonly string[] | undefined,
): DomainMetadata[] {
  const { snapshot } = transaction;
  const names = columns ?? (snapshot ? clusteringNames(snapshot) : []);
  if (names.length === 0 && !snapshot?.domains.has(DOMAIN)) return [];
  transaction.requireFeature("clustering");
  const configuration = JSON.stringify({
    clusteringColumns: names.map((name) => physicalPathOf(transaction.table, name)),
    domainName: DOMAIN,
  });
  return [{ kind: "domainMetadata", domain: DOMAIN, configuration, removed: false }];
}
