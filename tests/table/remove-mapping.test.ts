import { expect, test } from "vitest";
import { sessionAfter } from "./support.js";

test("turning column mapping off keeps rows and row ids, and no read across it gives other values", async () => {
  const { spark, rows, run } = await sessionAfter(
    `CREATE TABLE t (a INT, s STRUCT<x: INT>, b INT, p INT) PARTITIONED BY (p) TBLPROPERTIES (delta.columnMapping.mode = 'name',
      delta.enableRowTracking = true, delta.enableDeletionVectors = true, delta.enableChangeDataFeed = true)`,
    "INSERT INTO t VALUES (1, struct(2), 3, 4), (5, struct(6), 7, 4), (8, NULL, 9, NULL)",
    "DELETE FROM t WHERE a = 1",
    "ALTER TABLE t RENAME COLUMN p TO q",
  );
  const query = "SELECT a, s.x, b, q, _metadata.row_id FROM t";
  const [before, frame] = [await rows(query), await spark.table("t")];
  await run("ALTER TABLE t UNSET TBLPROPERTIES (delta.columnMapping.mode)");
  expect(await rows(query)).toEqual(before);
  expect(await rows("SELECT a FROM t VERSION AS OF 3 WHERE q = 4")).toEqual([[5]]);
  await expect(frame.collect()).rejects.toThrow("DELTA_SCHEMA_CHANGE_SINCE_ANALYSIS");
  await expect(rows("SELECT a FROM table_changes('t', 1)")).rejects.toThrow(
    "DELTA_CHANGE_DATA_FEED_INCOMPATIBLE",
  );
  await run("INSERT INTO t VALUES (10, NULL, NULL, 4)");
  expect(await rows("SELECT a FROM table_changes('t', 5)")).toEqual([[10]]);
});
