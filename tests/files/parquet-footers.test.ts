import { expect, test } from "vitest";
import { decodeStruct, encodeStruct } from "../../src/engine/parquet/thrift.js";
import { newSession, sortedRows, temporaryFolder } from "../support/session.js";

test.each([
  "id",
  "X'FF00'",
  "1.5BD",
  "current_timestamp()",
  "array(id)",
  "map('k', id)",
  "named_struct('deep', array(named_struct('x', id)))",
])("a struct that has none of the wanted fields, but %s, is null where it was", async (value) => {
  const [spark, folder] = [newSession(), `${temporaryFolder()}/data`];
  await spark
    .range(2)
    .selectExpr("id", `if(id = 0, null, named_struct('old', ${value})) AS s`)
    .write.parquet(folder);
  const read = await spark.read.schema("id long, s struct<new: int>").parquet(folder);
  expect(await sortedRows(read.selectExpr("id", "s IS NULL", "s.new"))).toEqual([
    [0, true, null],
    [1, false, null],
  ]);
});

test("a footer that is longer than the first read is read whole", async () => {
  const [spark, folder] = [newSession(), `${temporaryFolder()}/data`];
  const names = Array.from({ length: 100 }, (_, index) => `é${"x".repeat(200)}${index}`);
  await spark
    .range(1)
    .selectExpr(...names.map((name) => `id AS \`${name}\``))
    .write.parquet(folder);
  expect((await spark.read.parquet(folder)).columns).toEqual(names);
});

test("fields that no known Parquet version has survive a rewrite, with their wire types", () => {
  // An i8, an i16, a list of booleans, a double and the greatest i64, then a struct with the id 300.
  const unknown =
    "1307" + "1409" + "19210102" + "17000000000000f03f" + "16feffffffffffffffff01" + "0cd8041100";
  const rewritten = encodeStruct(decodeStruct(Buffer.from(`${unknown}00`, "hex")).with({ 301: 2 ** 40 }));
  expect(rewritten.toString("hex")).toBe(`${unknown}1680808080804000`);
  expect([2, 301].map((id) => decodeStruct(rewritten).number(id))).toEqual([-5, 2 ** 40]);
});
