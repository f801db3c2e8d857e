import { expect, onTestFinished, test, vi } from "vitest";
import { newSession, temporaryFolder } from "../support/session.js";

function printedLines() {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  return () => log.mock.calls.join("\n");
}

async function partitioned(format: string) {
  const [spark, path] = [newSession(), `${temporaryFolder()}/t`];
  const rows = spark.range(8).selectExpr("id", "id * 2 AS twice", "CAST(id % 4 AS INT) AS part");
  await rows.write.format(format).partitionBy("part").save(path);
  return { spark, path, frame: await spark.read.format(format).load(path) };
}

test.each(["delta", "parquet"])("explain shows what a %s scan reads, and then its files", async (format) => {
  const { frame } = await partitioned(format);
  const printed = printedLines();
  const counting = frame.filter("part * 3 = 3").select("id").explain();
  expect(printed()).toMatch(
    /Optimized Logical Plan[^]*\[id, part\], PushedFilters: \[\(\(part \* 3\) = 3\)\]/,
  );
  await counting;
  expect(printed()).toMatch(/== Files ==\nScan .*: reads 1 of 4 files, skips 3\n/);
});

test("EXPLAIN counts the files that statistics skip, in subqueries too", async () => {
  const { spark, path } = await partitioned("delta");
  const result = await spark.sql(`EXPLAIN SELECT (SELECT max(twice) FROM delta.\`${path}\` WHERE id >= 6)`);
  const [[plan]] = await result.collect();
  expect(plan).toContain("[id, twice], PushedFilters: [(id >= 6)]: reads 2 of 4 files, skips 2");
});

test("a pushed filter shows no key, and explain does not reject", async () => {
  const { spark, frame } = await partitioned("delta");
  const secret = frame.filter("aes_encrypt(string(id), 'hunter2hunter2hu', 'ECB') IS NULL");
  const printed = printedLines();
  await secret.explain();
  await spark.stop();
  await secret.explain();
  expect(printed()).toMatch(/PushedFilters: .*aes_encrypt[^]*Unknown: .*stopped/);
  expect(printed()).not.toContain("hunt");
});
