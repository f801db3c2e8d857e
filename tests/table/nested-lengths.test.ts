import { expect, test } from "vitest";
import { newSession, sortedRows } from "../support/session.js";

test.each([
  [["DROP COLUMN s.b", "ADD COLUMN s.b STRING"], "'a', 'x', 'b', 'y'", ["x", "y"]],
  [["RENAME COLUMN s.b TO `c d`"], "'a', 'x', 'c d', 'y'", ["x", "y  "]],
  [["RENAME COLUMN s.b TO c", "ALTER COLUMN s.c FIRST"], "'c', 'y', 'a', 'x'", ["y  ", "x"]],
  [["RENAME COLUMN s.b TO c", "ADD COLUMN s.b STRING"], "'a', 'x', 'c', 'y', 'b', 'z'", ["x", "y  ", "z"]],
])("a CHAR's length stays with its field through %j", async (changes, fields, stored) => {
  const spark = newSession();
  await spark.sql(`CREATE TABLE t (id INT, s STRUCT<a: STRING, b: CHAR(3)>)
    TBLPROPERTIES ('delta.columnMapping.mode' = 'name')`);
  for (const change of changes) await spark.sql(`ALTER TABLE t ${change}`);
  await spark.sql(`INSERT INTO t VALUES (1, named_struct(${fields}))`);
  expect(await sortedRows(spark.sql("SELECT s.* FROM t"))).toEqual([stored]);
});
