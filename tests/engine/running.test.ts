import fs from "node:fs/promises";
import { functions as F } from "lakeframe";
import { expect, test } from "vitest";
import { condition, newSession } from "../support/session.js";

const id = F.col("id");

test("a late error ends a streamed result with that error", async () => {
  const rows = newSession()
    .range(3_000_000)
    .filter("id % 10 = 0")
    .selectExpr("repeat('x', 100)", "1 / (2500000 - id)")
    .toLocalIterator();
  let seen = 0;
  await expect(async () => {
    for await (const row of rows) seen += Number(row !== undefined);
  }).rejects.toThrow(condition("DIVIDE_BY_ZERO"));
  expect(seen).toBeLessThanOrEqual(250_000);
});

test("a stream that calls JavaScript can be left early", async () => {
  const doubled = F.udf((value) => value * 2, "long");
  const seen = [];
  for await (const { n } of newSession().range(1e12).select(doubled(id).alias("n")).toLocalIterator()) {
    if (seen.push(n) === 3) break;
  }
  expect(seen).toEqual([0, 2, 4]);
});

test("many actions run at once, beside file work", async () => {
  const spark = newSession();
  const sums = Array.from({ length: 40 }, async (_, offset) => {
    const shifted = F.udf((value) => value + offset, "long");
    const numbers = spark.createDataFrame(
      Array.from({ length: 100 }, (_, index) => [index]),
      "id long",
    );
    await fs.stat(".");
    return (await numbers.select(F.sum(shifted(id))).collect())[0][0];
  });
  expect(await Promise.all(sums)).toEqual(sums.map((_, offset) => 4950 + offset * 100));
});

test("a sort larger than the memory limit spills", async () => {
  const spark = newSession({ "lakeframe.memoryLimit": "96m" });
  const padded = spark.range(1_500_000).selectExpr("id", "concat(repeat('x', 80), -id) AS text");
  expect(await padded.orderBy("text").offset(1_499_999).select("id").collect()).toEqual([{ id: 0 }]);
  expect(() => spark.conf.set("lakeframe.memoryLimit", "plenty")).toThrow(condition("INVALID_CONF_VALUE"));
});

test("values of every flat type cross the engine's buffers unchanged", async () => {
  const spark = newSession();
  const rows = Array.from({ length: 5000 }, (_, index) => {
    const sign = index % 2 ? "-" : "";
    const values = [
      index,
      "é".repeat(index % 40),
      new Uint8Array(index % 20).fill(index),
      index % 3 === 0,
      index / 7,
    ];
    const decimals = ["1", "1234567", "1234567890123456", "1".repeat(36)].map(
      (digits) => `${sign}${digits}.25`,
    );
    return [...values, ...decimals].map((value, column) => ((index + column) % 11 === 0 ? null : value));
  });
  const schema =
    "a long, b string, c binary, d boolean, e double, f decimal(4,2), g decimal(9,2), h decimal(18,2), i decimal(38,2)";
  const table = await spark.createDataFrame(rows, schema).filter("true").toArrow();
  const back = await spark.createDataFrame(table).filter("true").collect();
  expect(back.map((row) => [...row])).toEqual(rows);
});

test("functions over one window settle its ties alike", async () => {
  const over = "OVER (PARTITION BY id % 700 ORDER BY id % 2 = 0)";
  const rows = newSession()
    .range(50_000)
    .selectExpr(`row_number() ${over} AS n`, `lag(id) ${over} AS a`, `lag(string(id)) ${over} AS b`);
  expect(await rows.filter("(n = 1) != (a IS NULL) OR NOT string(a) <=> b").count()).toBe(0);
});
