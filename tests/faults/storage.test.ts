// A failure at any storage call leaves the old version or the new one, whole.
import fs from "node:fs";
import { DeltaTable } from "lakeframe";
import { afterEach, expect, test, vi } from "vitest";
import { failFrom } from "../support/failing-storage.js";
import { newSession, sortedRows, temporaryFolder } from "../support/session.js";
import { newTable } from "../support/tables.js";

afterEach(() => void vi.restoreAllMocks());

const OPERATIONS = {
  append: (t, table, path) =>
    t
      .frame([[9, "z"]])
      .write.mode("append")
      .save(path),
  overwrite: (t, table, path) =>
    t
      .frame([[9, "z"]])
      .write.mode("overwrite")
      .save(path),
  merge: (t, table) =>
    table
      .alias("t")
      .merge(
        t
          .frame([
            [1, "x"],
            [9, "z"],
          ])
          .alias("s"),
        "t.id = s.id",
      )
      .whenMatchedUpdateAll()
      .whenNotMatchedInsertAll()
      .execute(),
  delete: (t, table) => table.delete("id = 2"),
  optimize: (t, table) => table.optimize().executeZOrderBy("id"),
  restore: (t, table) => table.restoreToVersion(0),
};

const CASES = [
  ["append", false],
  ["overwrite", false],
  ["merge", false],
  ["merge", true],
  ["delete", true],
  ["optimize", false],
  ["restore", false],
] as const;

test.each(CASES)("%s, with deletion vectors %s and a checkpoint due", async (name, vectors) => {
  const t = await newTable(
    "id long, p string",
    [
      [1, "a"],
      [2, "a"],
      [3, "b"],
    ],
    {
      partitionBy: "p",
      properties: { "delta.enableDeletionVectors": vectors, "delta.checkpointInterval": 2 },
    },
  );
  const contents = async (path: string) => ({
    version: (await (await t.spark.sql(`DESCRIBE HISTORY '${path}' LIMIT 1`)).first()).version,
    rows: await sortedRows(t.spark.read.load(path)),
    feed: await sortedRows(
      (await t.spark.read.options({ readChangeFeed: true, startingVersion: 0 }).load(path)).drop(
        "_commit_timestamp",
      ),
    ),
  });
  async function attempt(number: number, moment: "before" | "after") {
    const path = temporaryFolder();
    fs.cpSync(t.path, path, { recursive: true });
    const table = await DeltaTable.forPath(t.spark, path);
    vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const calls = failFrom(number, moment);
    const [{ status }] = await Promise.allSettled([OPERATIONS[name](t, table, path)]);
    vi.restoreAllMocks();
    // A copy is read with nothing cached, as another process would.
    const copy = temporaryFolder();
    fs.cpSync(path, copy, { recursive: true });
    return { status, calls: calls.count, contents: await contents(copy) };
  }
  const [before, whole] = [await contents(t.path), await attempt(Infinity, "before")];
  expect(whole.contents).not.toEqual(before);
  for (let number = 0; number < whole.calls; number++) {
    for (const moment of ["before", "after"] as const) {
      const { status, contents: after } = await attempt(number, moment);
      expect(
        status === "fulfilled" ? [whole.contents] : [before, whole.contents],
        `${moment} call ${number}`,
      ).toContainEqual(after);
    }
  }
});

test("whichever storage call fails in CREATE TABLE, the table is whole or can be created again", async () => {
  const create = "CREATE TABLE IF NOT EXISTS t PARTITIONED BY (p) AS SELECT id, 'a' AS p FROM range(2)";
  for (let number = 0, failed = true; failed; number++) {
    const spark = newSession();
    const calls = failFrom(number, "after");
    await Promise.allSettled([spark.sql(create)]);
    vi.restoreAllMocks();
    failed = calls.count > number;
    await spark.sql(create);
    expect(await sortedRows(spark.sql("SELECT id FROM t")), `call ${number}`).toEqual([[0], [1]]);
  }
});
