import fs from "node:fs";
import { DeltaTable } from "lakeframe";
import { describe, expect, test } from "vitest";
import { condition, temporaryFolder } from "../support/session.js";
import { sessionAfter } from "./support.js";

const NO_CHECK = "SET spark.databricks.delta.retentionDurationCheck.enabled = false";
const parquetFiles = (folder) => fs.readdirSync(folder).filter((name) => name.endsWith(".parquet"));

describe("OPTIMIZE", () => {
  test("compacts the chosen partitions and feeds no change", async () => {
    const { spark, rows, lastCommit } = await sessionAfter(
      "CREATE TABLE t (id INT, p INT) PARTITIONED BY (p) TBLPROPERTIES (delta.enableChangeDataFeed = true)",
      "INSERT INTO t VALUES (1, 1), (2, 2)",
      "INSERT INTO t VALUES (3, 1), (4, 2)",
    );
    const table = await DeltaTable.forName(spark, "t");
    const [{ metrics }] = await (await table.optimize().where("p = 1").executeCompaction()).collect();
    expect([metrics.numFilesAdded, metrics.numFilesRemoved]).toEqual([1, 2]);
    expect(await rows("SELECT sum(id) FROM t")).toEqual([[10]]);
    expect(await rows("FROM table_changes('t', 3)")).toEqual([]);
    await spark.sql("OPTIMIZE t WHERE p = 1");
    expect(await lastCommit("t")).toMatchObject({ version: 3, isolationLevel: "SnapshotIsolation" });
    await expect(spark.sql("OPTIMIZE t WHERE id = 1")).rejects.toEqual(
      condition("DELTA_NON_PARTITION_COLUMN_REFERENCE"),
    );
    await expect(spark.sql("OPTIMIZE t ZORDER BY p")).rejects.toEqual(
      condition("DELTA_ZORDERING_ON_PARTITION_COLUMN"),
    );
  });

  test("orders by a column without statistics only when told not to check", async () => {
    const { run, objects } = await sessionAfter(
      "CREATE TABLE t TBLPROPERTIES (delta.dataSkippingNumIndexedCols = 0) AS SELECT 2 - id AS a FROM range(3)",
    );
    await expect(run("OPTIMIZE t ZORDER BY a")).rejects.toEqual(
      condition("DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS"),
    );
    await run(
      "SET spark.databricks.delta.optimize.zorder.checkStatsCollection.enabled = false",
      "OPTIMIZE t ZORDER BY a",
    );
    expect(await objects("FROM t")).toEqual([{ a: 0 }, { a: 1 }, { a: 2 }]);
  });

  test("keeps row ids and purges deletion vectors", async () => {
    const { rows, objects } = await sessionAfter(
      "CREATE TABLE t TBLPROPERTIES (delta.enableRowTracking = true, delta.enableDeletionVectors = true) AS FROM range(10)",
      "DELETE FROM t WHERE id < 3",
    );
    const tracked = "SELECT id, _metadata.row_id, _metadata.row_commit_version FROM t";
    const before = await rows(tracked);
    const [{ metrics }] = await objects("OPTIMIZE t");
    expect(metrics.deletionVectorStats).toEqual({
      numDeletionVectorsRemoved: 1,
      numDeletionVectorRowsRemoved: 3,
    });
    expect(await rows(tracked)).toEqual(before);
  });

  test.each([
    ["", "ZORDER BY (x, y)"],
    ["CLUSTER BY (x, y)", ""],
  ])("puts near rows together: %s%s", async (layout, order) => {
    const { objects } = await sessionAfter(
      `CREATE TABLE t ${layout} AS SELECT id % 8 AS x, id DIV 8 AS y FROM range(64)`,
      `OPTIMIZE t ${order}`,
    );
    const firstQuarter = (await objects("FROM t")).slice(0, 16);
    expect(firstQuarter.filter(({ x, y }) => x < 4 && y < 4)).toHaveLength(16);
  });
});

test("REORG rewrites the files that hold deleted rows or dropped columns", async () => {
  const { run, rows, objects } = await sessionAfter(
    "CREATE TABLE t (a INT, b INT) TBLPROPERTIES (delta.enableDeletionVectors = true, delta.columnMapping.mode = 'name')",
    "INSERT INTO t SELECT id, id FROM range(100)",
    "INSERT INTO t VALUES (100, 100)",
    "DELETE FROM t WHERE a = 1",
  );
  const purged = async () => (await objects("REORG TABLE t APPLY (PURGE)"))[0].metrics.numFilesRemoved;
  expect([await purged(), await purged()]).toEqual([1, 0]);
  await run("ALTER TABLE t DROP COLUMN b");
  expect(await purged()).toBe(2);
  expect(await rows("SELECT count(*), sum(a) FROM t")).toEqual([[100, 5049]]);
});

describe("RESTORE", () => {
  test("brings back rows and properties, but no identity value", async () => {
    const { spark, run, rows, objects } = await sessionAfter(
      "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, v INT)",
      "INSERT INTO t (v) VALUES (1)",
      "INSERT INTO t (v) VALUES (2)",
      "ALTER TABLE t SET TBLPROPERTIES (owner_team = 'a')",
    );
    expect(await objects("RESTORE TABLE t TO VERSION AS OF 1")).toMatchObject([
      { num_removed_files: 1, num_restored_files: 0 },
    ]);
    await run("INSERT INTO t (v) VALUES (3)");
    expect(await rows("SELECT id FROM t")).toEqual([[1], [3]]);
    const table = await DeltaTable.forName(spark, "t");
    const [{ timestamp }] = await (await table.history()).filter("version = 2").collect();
    await table.restoreToTimestamp(timestamp);
    expect(await rows("SELECT v FROM t")).toEqual([[1], [2]]);
    await expect(table.restoreToVersion(99)).rejects.toEqual(condition("DELTA_CANNOT_RESTORE_TABLE_VERSION"));
  });

  test("refuses a version whose files are gone", async () => {
    const { run, rows } = await sessionAfter(
      "CREATE TABLE t AS SELECT 1 AS a",
      "UPDATE t SET a = 2",
      NO_CHECK,
      "VACUUM t RETAIN 0 HOURS",
    );
    await expect(run("RESTORE t VERSION AS OF 0")).rejects.toThrow(/\.parquet is gone/);
    expect(await rows("FROM t")).toEqual([[2]]);
  });
});

describe("VACUUM", () => {
  test("keeps the retention, lists on a dry run, and records its work", async () => {
    const { run, rows, warehouse, lastCommit } = await sessionAfter(
      "CREATE TABLE t AS SELECT 1 AS a",
      "UPDATE t SET a = 2",
      "VACUUM t",
    );
    await expect(run("VACUUM t RETAIN 0 HOURS")).rejects.toEqual(
      condition("DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT"),
    );
    await run(NO_CHECK);
    expect(await rows("VACUUM t RETAIN 0 HOURS DRY RUN")).toHaveLength(1);
    expect(parquetFiles(`${warehouse}/t`)).toHaveLength(2);
    await run("VACUUM t RETAIN 0 HOURS");
    expect(parquetFiles(`${warehouse}/t`)).toHaveLength(1);
    expect(await lastCommit("t")).toMatchObject({ version: 5, operation: "VACUUM END" });
  });

  test("LITE deletes only files that a commit names", async () => {
    const { run, rows, warehouse } = await sessionAfter(
      "CREATE TABLE t AS SELECT 1 AS a",
      "UPDATE t SET a = 2",
      NO_CHECK,
    );
    fs.writeFileSync(`${warehouse}/t/stray.parquet`, "");
    await run("VACUUM t LITE RETAIN 0 HOURS");
    expect(parquetFiles(`${warehouse}/t`)).toEqual([expect.stringMatching(/^part-/), "stray.parquet"]);
    expect(await rows("FROM t")).toEqual([[2]]);
  });

  test("removes old leftovers, and neither it nor DROP leaves the table's folder", async () => {
    const { run, warehouse } = await sessionAfter("CREATE TABLE t AS SELECT 1 AS a");
    const [root, outside] = [`${warehouse}/t`, temporaryFolder()];
    const old = [
      `${outside}/a.parquet`,
      `${root}/_notes`,
      `${root}/_delta_log/.a.tmp`,
      `${root}/.staging-old`,
    ];
    for (const file of old.slice(0, 3)) fs.writeFileSync(file, "");
    for (const name of ["old", "new"]) fs.mkdirSync(`${root}/.staging-${name}`);
    for (const file of old) fs.utimesSync(file, 1, 1);
    fs.symlinkSync(outside, `${root}/link`, "junction");
    const remove = { path: old[0], deletionTimestamp: 1, dataChange: true };
    fs.writeFileSync(`${root}/_delta_log/${"1".padStart(20, "0")}.json`, JSON.stringify({ remove }));
    await run("VACUUM t");
    expect([...old, `${root}/.staging-new`].map((file) => fs.existsSync(file))).toEqual([
      true,
      true,
      false,
      false,
      true,
    ]);
    await run("DROP TABLE t");
    expect([root, old[0]].map((file) => fs.existsSync(file))).toEqual([false, true]);
  });
});
