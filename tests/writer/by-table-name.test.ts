import { expect, test } from "vitest";
import { condition } from "../support/session.js";
import { sessionAfter } from "../table/support.js";

test("insertInto matches a struct's fields by name until a column needs a cast", async () => {
  const { spark, rows } = await sessionAfter("CREATE TABLE t (id INT, s STRUCT<lat: INT, lon: INT>)");
  for (const id of ["1", "2L"]) {
    const frame = await spark.sql(`SELECT ${id} id, named_struct('lon', 20, 'lat', 10) s`);
    await frame.write.insertInto("t");
  }
  expect(await rows("SELECT id, s.lat FROM t")).toEqual([
    [1, 10],
    [2, 20],
  ]);
});

test("insertInto with mergeSchema widens types and grows structs", async () => {
  const { spark, schema, rows } = await sessionAfter(
    "CREATE TABLE t (f FLOAT, s STRUCT<a: INT>) TBLPROPERTIES (delta.enableTypeWidening = true)",
  );
  const frame = await spark.sql("SELECT 0.123456789012D x, named_struct('x', 1L, 'b', 'B') y");
  await frame.write.option("mergeSchema", true).insertInto("t");
  expect(await schema("t")).toBe("struct<f:double,s:struct<a:bigint,b:string>>");
  expect(await rows("SELECT f, s.b FROM t")).toEqual([[0.123456789012, "B"]]);
});

test("a write by a table's name casts what loses nothing, and keeps the table's types", async () => {
  const { spark, schema, rows } = await sessionAfter(
    "CREATE TABLE t (n BIGINT, f DOUBLE, d DECIMAL(12,3), at TIMESTAMP, a ARRAY<STRUCT<k: BIGINT>>)",
  );
  const before = await schema("t");
  const frame = await spark.sql(
    "SELECT 1 n, 0.5F f, 1.25 d, DATE'2024-01-02' at, array(named_struct('k', 7S)) a",
  );
  await frame.writeTo("t").overwritePartitions();
  await frame.write.mode("append").saveAsTable("t");
  await frame.writeTo("t").append();
  expect(await schema("t")).toBe(before);
  expect(await rows("SELECT count(*), string(struct(*)) FROM t GROUP BY 2")).toEqual([
    [3, "{1, 0.5, 1.250, 2024-01-02 00:00:00, [{7}]}"],
  ]);
});

test.each([
  ["INT", "1L"],
  ["DOUBLE", "1L"],
  ["FLOAT", "1"],
  ["DECIMAL(4,1)", "1.25"],
  ["STRING", "1"],
])("saveAsTable refuses to cast to %s from %s", async (type, value) => {
  const { spark } = await sessionAfter(`CREATE TABLE t (v ${type})`);
  const frame = await spark.sql(`SELECT ${value} v`);
  await expect(frame.write.mode("append").saveAsTable("t")).rejects.toEqual(
    condition("DELTA_FAILED_TO_MERGE_FIELDS"),
  );
});

test("INSERT refuses a near miss of an option", async () => {
  const { run } = await sessionAfter("CREATE TABLE t (v INT)");
  await expect(run("INSERT OVERWRITE t WITH (replaceWher = 'v = 1') VALUES (1)")).rejects.toEqual(
    condition("UNKNOWN_OPTION"),
  );
});
