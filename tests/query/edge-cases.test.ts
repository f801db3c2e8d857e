import { functions as F, SparkSession } from "lakeframe";
import { StructType } from "lakeframe/types";
import { expect, test } from "vitest";
import { condition, newSession, sortedRows } from "../support/session.js";

test.each([3, 300])("ties among %i rows from the program are settled as in Spark", async (count) => {
  const spark = newSession();
  const rows = Array.from({ length: count }, (_, id) => [id, 1]);
  const values = `VALUES ${rows.map((row) => `(${row})`)} AS t(id, rank)`;
  for (const frame of [spark.createDataFrame(rows, "id int, rank int"), await spark.sql(values)])
    expect(await sortedRows(frame.agg(F.max_by("id", "rank")))).toEqual([[count - 1]]);
});

test("a literal's timestamps are in the session's zone at any depth", async () => {
  const spark = newSession({ "spark.sql.session.timeZone": "Asia/Tokyo" });
  const [text, instant] = ["2024-01-01 09:00", new Date("2024-01-01T00:00Z")];
  const frame = spark
    .range(1)
    .select(
      F.lit(text, "timestamp"),
      F.lit([text, instant], "array<timestamp>"),
      F.lit({ at: text }, "at timestamp"),
    );
  expect(await sortedRows(frame)).toEqual([[instant, [instant, instant], { at: instant }]]);
});

test("a calendar interval that Arrow cannot hold is refused, not wrapped around", async () => {
  const spark = newSession();
  const hours = (count) => spark.range(1).selectExpr(`make_interval(0, 0, 0, 0, ${count})`).first();
  expect(String((await hours(2_000_000))[0])).toBe("2000000 hours");
  await expect(hours(3_000_000)).rejects.toEqual(condition("NOT_IMPLEMENTED"));
});

test("a function that is defined by a lambda can be a pivot's column", async () => {
  const spark = newSession();
  const pairs = spark.createDataFrame([["k:a"], ["k:a"], ["k:b"]], "text string");
  const counts = pairs.groupBy().pivot(F.str_to_map("text").getItem("k"), ["a", "b"]).count();
  expect(await sortedRows(counts)).toEqual([[2, 1]]);
});

test("the recursion limit is a whole number, or -1 for none", async () => {
  const query =
    "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT max(n) FROM r";
  const limited = (limit) => newSession({ "spark.sql.cteRecursionLevelLimit": limit }).sql(query);
  expect(await sortedRows(limited(-1))).toEqual([[3]]);
  expect(() => limited("many")).toThrow(condition("INVALID_CONF_VALUE"));
});

test.each([
  ["SELECT mask(str => 'a', STR => 'B')", "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT"],
  ["SELECT mask(upperChar => 'a', 'B')", "UNEXPECTED_POSITIONAL_ARGUMENT"],
  ["INSERT INTO t PARTITION (a = 1, a = 2) VALUES (1)", "DUPLICATE_KEY"],
  ["CREATE GLOBAL VIEW v AS SELECT 1", "PARSE_SYNTAX_ERROR"],
  ["CREATE OR REPLACE SCHEMA s", "PARSE_SYNTAX_ERROR"],
  ["SELECT from_json('{}', '{bad')", "PARSE_SYNTAX_ERROR"],
  ["SELECT lag(id, CAST(NULL AS INT)) OVER (ORDER BY id) FROM range(2)", "DATATYPE_MISMATCH"],
])("%s is refused, as in Spark", async (query, name) => {
  await expect(newSession().sql(query)).rejects.toEqual(condition(name));
});

test("a null seed shuffles too", async () => {
  expect(await sortedRows(newSession().sql("SELECT shuffle(array(1), NULL)"))).toEqual([[[1]]]);
});

test("text that is no JSON is no schema", () => {
  expect(() => StructType.fromJson("{bad")).toThrow(condition("CANNOT_PARSE_DATATYPE"));
});

test("a setting without a value is refused", () => {
  const refusal = condition("NOT_EXPECTED_TYPE");
  expect(() => SparkSession.builder.config("spark.sql.warehouse.dir", undefined)).toThrow(refusal);
  expect(() => newSession().conf.set("spark.app.name", null)).toThrow(refusal);
});
