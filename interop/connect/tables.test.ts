// Delta tables through a server.
import fs from "node:fs";
import { applyChanges, applyChangesFromSnapshot, backfill, DeltaTable, functions as F } from "lakeframe";
import { expect, onTestFinished, test, vi } from "vitest";
import { bronzeOrders } from "../../examples/bronze-orders.js";
import { dailyFiles } from "../../examples/daily-files.js";
import { monthlySnapshots } from "../../examples/monthly-snapshots.js";
import { createSchemas } from "../../examples/schemas.js";
import { silverToGold } from "../../examples/silver-to-gold.js";
import { Memory } from "../../src/cdc/memory.js";
import { RemoteTable } from "../../src/connect/table.js";
import { filesHolding } from "../../tests/cdc/support.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../../tests/support/session.js";
import { remoteSession, rowsOf, uniqueName } from "./server.js";

test.each(Object.entries({ silverToGold, dailyFiles, bronzeOrders, monthlySnapshots }))(
  "the example %s gives the rows that it gives here",
  async (_, example) => {
    const [spark, local] = [await remoteSession(), newSession()];
    await createSchemas(spark, "spark_catalog");
    const [there, here] = [await example(spark, "spark_catalog"), await example(local, "dev")];
    for (const [name, result] of Object.entries(here)) {
      const contents = async (it) =>
        typeof it === "string" ? it : { types: it.dtypes, rows: await rowsOf(it) };
      expect(await contents(there[name]), name).toEqual(await contents(result));
    }
  },
);

test("the builders and DeltaTable's commands", async () => {
  const spark = await remoteSession();
  const name = uniqueName("orders");
  const table = await DeltaTable.create(spark)
    .tableName(name)
    .addColumn("id", "long", { nullable: false, comment: "it's ${the} key" })
    .addColumn("target", "struct<a: int>")
    .addColumn("day", "string")
    .partitionedBy("day")
    .execute();
  await spark
    .createDataFrame(
      [
        [1, [1], "mon"],
        [2, [2], "tue"],
        [3, [3], "tue"],
      ],
      "x int, y struct<a: int>, z string",
    )
    .write.insertInto(name);
  const source = spark.createDataFrame(
    [
      [1, "new"],
      [4, "new"],
    ],
    "id long, note string",
  );
  const counts = await table
    .merge(source, table.toDF().col("id").equalTo(source.col("id")))
    .whenNotMatchedBySourceDelete("id = 3")
    .whenNotMatchedInsert({ values: { id: source.col("id"), note: source.col("note") } })
    .whenMatchedUpdate({ set: { "target.a": "target.a + 10" } })
    .withSchemaEvolution()
    .execute();
  expect(await rowsOf(counts)).toEqual([[3, 1, 1, 1]]);
  await spark
    .createDataFrame([[5, "tue"]], "id long, day string")
    .writeTo(name)
    .overwrite(F.col("day").equalTo("tue"));
  expect(await sortedRows(table.toDF())).toEqual([
    [1, { a: 11 }, "mon", null],
    [4, null, null, "new"],
    [5, null, "tue", null],
  ]);

  const { location } = (await (await table.detail()).first())!;
  expect(await (await spark.read.option("versionAsOf", 1).load(location)).count()).toBe(3);
  await expect(spark.range(1).write.mode("overwrite").parquet(location)).rejects.toEqual(
    condition("DELTA_INVALID_FORMAT"),
  );
  await expect(spark.read.parquet(temporaryFolder(), location)).rejects.toEqual(
    condition("DELTA_INVALID_FORMAT"),
  );
  await expect(spark.read.load([temporaryFolder(), location])).rejects.toEqual(
    condition("DELTA_MULTIPLE_LOAD_PATH"),
  );
  await expect(table.update({ set: { id: "NULL" } })).rejects.toEqual(condition("NOT_NULL_ASSERT_VIOLATION"));
  const byPath = await DeltaTable.forPath(spark, location);
  await byPath.optimize().where("day = 'tue'").executeCompaction();
  await byPath.restoreToVersion(1);
  expect(table.toDF().columns).toEqual(["id", "target", "day"]);
  expect((await spark.catalog.listColumns(name))[0]).toMatchObject({
    name: "id",
    description: "it's ${the} key",
    nullable: false,
  });
  expect(await spark.catalog.listTables({ pattern: name })).toMatchObject([
    { name, database: "default", tableType: "MANAGED" },
  ]);
  await expect(DeltaTable.forPath(spark, temporaryFolder())).rejects.toEqual(
    condition("DELTA_MISSING_DELTA_TABLE"),
  );
});

/** A job on the server, and its twin in this process. */
async function twins(options) {
  const sessions = [await remoteSession(), newSession()];
  const folders = [temporaryFolder(), temporaryFolder()];
  const job = (side: number, events, more = {}, schema = "id int, value string, seq int, op string") =>
    applyChanges({
      target: `delta.\`${folders[side]}\``,
      source: sessions[side].createDataFrame(events, schema),
      keys: ["id"],
      sequenceBy: "seq",
      applyAsDeletes: "op = 'D'",
      exceptColumnList: ["op", "seq"],
      ...options,
      ...more,
    });
  const rows = (side: number) => sortedRows(sessions[side].read.load(folders[side]));
  const both = async (...args: [unknown[], object?, string?]) => {
    expect(await job(0, ...args)).toEqual(await job(1, ...args));
    expect(await rows(0)).toEqual(await rows(1));
  };
  return { sessions, folders, job, rows, both };
}

test("applyChanges, SCD 1: late events, a new column, and a run that stops after its commit", async () => {
  const { both, job, folders } = await twins({});
  const confirm = vi.spyOn(Memory.prototype, "confirm").mockRejectedValueOnce(new Error("stopped"));
  onTestFinished(() => confirm.mockRestore());
  await both([
    [1, "a", 1, "I"],
    [2, "b", 1, "I"],
    [2, null, 5, "D"],
    [3, "c", 1, "I"],
  ]);
  await both(
    [
      [1, "A", 2, "U", true],
      [2, "late", 3, "U", true],
      [3, "c", 2, "U", null],
    ],
    { mergeSchema: true },
    "id int, value string, seq int, op string, flag boolean",
  );
  await expect(job(0, [[1, "x", 9, "U"]], { keys: ["value"] })).rejects.toEqual(
    condition("CDC_OPTIONS_CHANGED"),
  );
  // Each side goes on with the other's target.
  folders.reverse();
  await both([
    [1, "late", 0, "U"],
    [2, "late", 4, "U"],
    [4, "d", 1, "I"],
  ]);
});

test("applyChanges, SCD 2: a late event splits a row", async () => {
  const { both } = await twins({ storedAsScdType: 2 });
  await both([
    [1, "a", 1, "I"],
    [1, "c", 5, "U"],
  ]);
  await both([
    [1, "b", 3, "U"],
    [1, "c", 5, "U"],
    [1, null, 7, "D"],
  ]);
});

test("applyChanges: a DELETE just before the MERGE is honoured, and VACUUM purges it", async () => {
  const { both, job, rows, sessions, folders } = await twins({ storedAsScdType: 2, keys: ["value"] });
  const [spark, target] = [sessions[0], `delta.\`${folders[0]}\``];
  await both([
    [1, "secret", 1, "I"],
    [2, "b", 1, "I"],
  ]);
  const { merge } = RemoteTable.prototype;
  const spy = vi.spyOn(RemoteTable.prototype, "merge").mockImplementationOnce(async function (...args) {
    await sessions[1].sql(`DELETE FROM ${target} WHERE id = 1`);
    return merge.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  await job(0, [[1, "secret", 2, "D"]]);
  spark.conf.set("spark.databricks.delta.retentionDurationCheck.enabled", false);
  await spark.sql(`VACUUM ${target} RETAIN 0 HOURS`);
  expect(await filesHolding(sessions[1], `${folders[0]}/_lakeframe_cdc`, "secret")).toEqual([]);
  folders.reverse();
  await job(1, [[1, "secret", 1, "I"]]);
  expect(await rows(1)).toEqual([[2, "b", 1, null]]);
});

// These take minutes of the server's time.
test.runIf(process.env.CONNECT_LONG)("applyChanges: racing runs lose no event", async () => {
  const { both, job, rows } = await twins({ storedAsScdType: 2 });
  await both([[1, "a", 1, "I"]]);
  const batches = [[[1, "b", 3, "U"]], [[1, "c", 2, "U"]]];
  await Promise.all(batches.map((events) => job(0, events)));
  await job(1, batches.flat());
  expect(await rows(0)).toEqual(await rows(1));
});

test.runIf(process.env.CONNECT_LONG)(
  "applyChanges: a refused batch leaves no trace, and a lost folder stops a run",
  async () => {
    const { both, job, sessions, folders } = await twins({});
    await both([[1, "a", 1, "I"]]);
    await sessions[0].sql(
      `ALTER TABLE delta.\`${folders[0]}\` ADD CONSTRAINT short CHECK (length(value) < 3)`,
    );
    await expect(job(0, [[1, "too long", 9, "U"]])).rejects.toEqual(
      condition("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"),
    );
    await both([[1, "b", 2, "U"]]);
    await both([[2, "c", "x", "I"]], { fullRefresh: true }, "id int, value string, seq string, op string");
    fs.rmSync(`${folders[0]}/_lakeframe_cdc`, { recursive: true });
    await expect(job(0, [[1, "d", 3, "U"]])).rejects.toEqual(condition("CDC_EVENTS_MISSING"));
  },
);

test.runIf(process.env.CONNECT_LONG)("snapshots and backfill", async () => {
  const spark = await remoteSession({
    "spark.databricks.delta.properties.defaults.enableChangeDataFeed": true,
  });
  const [shops, copy] = [uniqueName("shops"), uniqueName("copy")];
  const snapshot = (version: number, rows) =>
    applyChangesFromSnapshot({
      target: shops,
      source: spark.createDataFrame(rows, "id int, name string"),
      version,
      keys: ["id"],
    });
  await snapshot(1, [
    [1, "a"],
    [2, "b"],
  ]);
  expect(
    await snapshot(2, [
      [1, "A"],
      [3, "c"],
    ]),
  ).toMatchObject({ inserted: 1, updated: 1, deleted: 1 });
  await backfill({
    target: copy,
    source: await DeltaTable.forName(spark, shops),
    startingVersion: 1,
    keys: ["id"],
  });
  expect(await sortedRows(spark.table(copy))).toEqual([
    [1, "A"],
    [3, "c"],
  ]);
});
