// A row that the target already had counts at the sequence in its own columns.
import { functions as F } from "lakeframe";
import { expect, test } from "vitest";
import { EVENTS, newJob } from "./support.js";

async function jobWith(rows: string, options = {}) {
  const job = newJob({ exceptColumnList: ["op"], ...options });
  await job.spark.sql(`CREATE TABLE target AS SELECT * FROM VALUES ${rows} AS t(id, value, seq)`);
  return job;
}

test.for([{}, { ignoreNullUpdates: true }, { sequenceBy: ["seq", "op"] }, { sequenceBy: F.expr("seq * 2") }])(
  "older events leave it alone: %j",
  async (options) => {
    const job = await jobWith(
      "(1, 'a', 100), (2, 'b', 100), (3, 'c', 100), (4, 'd', NULL), (5, 'e', 100)",
      options,
    );
    await job.apply([
      [1, "stale", 1, "U"],
      [2, null, 1, "D"],
      [3, "new", 101, "U"],
      [4, "new", 1, "U"],
      [5, "new", 100, "U"],
    ]);
    expect(await job.rows()).toEqual([
      [1, "a", 100],
      [2, "b", 100],
      [3, "new", 101],
      [4, "new", 1],
      [5, "new", 100],
    ]);
  },
);

test("in a wider type, with a bound Column, and after an UPDATE by hand", async () => {
  const job = await jobWith("(1, 'a', 5000000000), (2, 'b', 1)");
  const apply = (events: unknown[]) => {
    const source = job.spark.createDataFrame(events, EVENTS);
    return job.apply([], { source, sequenceBy: source.col("seq") });
  };
  await apply([
    [1, "stale", 2, "U"],
    [2, "c", 2, "U"],
  ]);
  await job.spark.sql("UPDATE target SET seq = 100 WHERE id = 2");
  await apply([[2, "stale", 50, "U"]]);
  expect(await job.rows()).toEqual([
    [1, "a", 5000000000],
    [2, "c", 100],
  ]);
});

test("an older truncation spares it", async () => {
  const job = await jobWith("(1, 'a', 100), (2, 'b', 1)", { applyAsTruncates: "op = 'T'" });
  await job.apply([[null, null, 50, "T"]]);
  expect(await job.rows()).toEqual([[1, "a", 100]]);
});

test("in SCD 2 it stays the current row", async () => {
  const job = await jobWith("(1, 'a', 100), (2, 'b', 100)", { storedAsScdType: 2, mergeSchema: true });
  await job.apply([
    [1, "stale", 1, "U"],
    [2, "new", 200, "U"],
  ]);
  await job.spark.sql("INSERT INTO target VALUES (3, 'c', 100, 5, NULL)");
  await job.apply([[3, "stale", 50, "U"]]);
  expect(await job.rows()).toEqual([
    [1, "a", 100, 100, null],
    [1, "stale", 1, 1, 100],
    [2, "b", 100, 100, 200],
    [2, "new", 200, 200, null],
    [3, "c", 100, 5, 50],
    [3, "c", 100, 100, null],
    [3, "stale", 50, 50, 100],
  ]);
});
