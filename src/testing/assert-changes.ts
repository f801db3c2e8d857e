import { requireTableOrName } from "../cdc/options.js";
import { requireInteger } from "../column/index.js";
import { COMMIT_TIMESTAMP, COMMIT_VERSION } from "../delta/index.js";
import { wrongArgumentType } from "../errors/index.js";
import { DataFrame } from "../api/data-frame.js";
import { SparkSession } from "../api/spark-session.js";
import type { DeltaTable } from "../api/delta-table.js";
import { assertDataFrameEqual, type DataFrameEqualOptions, type Rows } from "./assert-frames.js";

/** Rows that are arrays name a column by being long enough to reach it. */
function namesColumn(expected: Awaited<Rows>, name: string, feed: DataFrame): boolean {
  if (expected instanceof DataFrame) return expected.columns.includes(name);
  return expected.some((row) => (Array.isArray(row) ? row.length > feed.columns.indexOf(name) : name in row));
}

/**
 * Rejects unless a version, or a range with both ends included, made exactly these changes. Each row has the table's
 * columns and `_change_type`; `_commit_version` and `_commit_timestamp` count only if the expected rows have them.
 *
 * @example
 * await assertChanges("orders", 2, [{ id: 1, status: "paid", _change_type: "insert" }]);
 */
export async function assertChanges(
  table: DeltaTable | string,
  versions: number | readonly [first: number, last: number],
  expected: Rows,
  options: DataFrameEqualOptions = {},
): Promise<void> {
  const given = requireTableOrName("table", table);
  const range = Array.isArray(versions) ? versions : [versions, versions];
  if (range.length !== 2) throw wrongArgumentType("versions", "a version, or a first and a last", versions);
  const [startingVersion, endingVersion] = range.map((version) => requireInteger("versions", version));
  const spark = typeof given === "string" ? SparkSession.active() : given.session.owner;
  const reader = spark.read.format("delta").options({ readChangeData: true, startingVersion, endingVersion });
  const feed = await (typeof given === "string" ? reader.table(given) : reader.load(given.handle.path));
  const rows = await expected;
  if (!(rows instanceof DataFrame) && !Array.isArray(rows))
    throw wrongArgumentType("expected", "a DataFrame or a list of rows", rows);
  const unnamed = [COMMIT_VERSION, COMMIT_TIMESTAMP].filter((name) => !namesColumn(rows, name, feed));
  await assertDataFrameEqual(feed.drop(...unnamed), rows, options);
}
