// What Delta Spark means to do here, and fails at.
import { expect, test } from "vitest";
import { sessionAfter } from "../table/support.js";

test.each([false, true])("UPDATE and DELETE see _metadata (deletion vectors: %s)", async (vectors) => {
  const { rows } = await sessionAfter(
    `CREATE TABLE t (id INT, v STRING) TBLPROPERTIES (delta.enableRowTracking = true, delta.enableDeletionVectors = ${vectors})`,
    "INSERT INTO t VALUES (0, 'a'), (1, 'a'), (2, 'a')",
    "INSERT INTO t VALUES (3, 'b')",
    "DELETE FROM t WHERE _metadata.row_id = 1",
    "UPDATE t x SET v = right(x._metadata.file_name, 7) WHERE _metadata.row_commit_version = 2",
  );
  expect(await rows("SELECT *, _metadata.row_id FROM t")).toEqual([
    [0, "a", 0],
    [2, "a", 2],
    [3, "parquet", 3],
  ]);
});

test("the subqueries of UPDATE and DELETE see a WITH that leads the statement", async () => {
  const { rows } = await sessionAfter(
    "CREATE TABLE t AS SELECT id FROM range(4)",
    "WITH w AS (SELECT 1 n) DELETE FROM t WHERE id > 0 AND id IN (SELECT n FROM w)",
    "WITH w AS (SELECT 3 n) UPDATE t SET id = 10 * (SELECT n FROM w) WHERE EXISTS (SELECT 1 FROM w WHERE n = id)",
  );
  expect(await rows("TABLE t")).toEqual([[0], [2], [30]]);
});

test("the feed keeps a column _Commit_Version apart from its own", async () => {
  const { rows } = await sessionAfter(
    "CREATE TABLE t (id INT, _Commit_Version BIGINT) TBLPROPERTIES (delta.enableChangeDataFeed = true)",
    "INSERT INTO t VALUES (1, 50)",
    "UPDATE t SET id = 2",
  );
  expect((await rows("SELECT * FROM table_changes('t', 1)")).map((row) => row.slice(0, 4))).toEqual([
    [1, 50, "insert", 1],
    [1, 50, "update_preimage", 2],
    [2, 50, "update_postimage", 2],
  ]);
});

test("MERGE generates a column from the identity that the new row gets", async () => {
  const { rows } = await sessionAfter(
    "CREATE TABLE t (sk BIGINT GENERATED ALWAYS AS IDENTITY, label STRING GENERATED ALWAYS AS (concat('K', sk)), v INT)",
    "MERGE INTO t USING range(2) ON false WHEN NOT MATCHED THEN INSERT (v) VALUES (id)",
  );
  expect(await rows("SELECT sk, label FROM t")).toEqual([
    [1, "K1"],
    [2, "K2"],
  ]);
});
