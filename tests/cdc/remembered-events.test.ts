import fs from "node:fs";
import { applyChanges, functions as F } from "lakeframe";
import { afterEach, expect, test, vi } from "vitest";
import { Memory } from "../../src/cdc/memory.js";
import { DeltaLog, Transaction } from "../../src/delta/index.js";
import { LocalStorage } from "../../src/storage/local.js";
import { T } from "../../src/types/index.js";
import { condition } from "../support/session.js";
import { EVENTS, newJob } from "./support.js";

const DELETE = [[1, null, 20, "D"]];
const LATE = [[1, "late", 18, "U"]];

afterEach(() => void vi.restoreAllMocks());

/** The next commit to the target fails, after the events were stored. */
function crashBeforeTargetCommit() {
  const real = LocalStorage.prototype.putIfAbsent;
  const spy = vi.spyOn(LocalStorage.prototype, "putIfAbsent").mockImplementation(function (path, ...rest) {
    if (path.includes("_lakeframe_cdc")) return real.call(this, path, ...rest);
    spy.mockRestore();
    return Promise.reject(new Error("crash"));
  });
}

test.for([1, 2])(
  "a crash between the two writes leaves no half of a batch, in SCD %i",
  async (storedAsScdType) => {
    const job = newJob({ storedAsScdType });
    const current = async () =>
      (await job.rows()).filter((row) => (row[3] ?? null) === null).map((row) => row.slice(0, 2));
    await job.apply([
      [1, "a", 1, "I"],
      [2, "b", 1, "I"],
    ]);
    crashBeforeTargetCommit();
    await expect(job.apply([...DELETE, [2, "c", 2, "U"]])).rejects.toThrow("crash");
    await job.apply(LATE);
    expect(await current()).toEqual([
      [1, "late"],
      [2, "b"],
    ]);
    await job.apply([...DELETE, [2, "c", 2, "U"]]);
    expect(await current()).toEqual([[2, "c"]]);
    expect(fs.readdirSync(await job.memoryFolder()).filter((name) => name.endsWith(".parquet"))).toHaveLength(
      1,
    );
  },
);

test("a batch that the target refuses is not remembered", async () => {
  const job = newJob();
  await job.spark.sql("CREATE TABLE target (id int, value string NOT NULL)");
  await expect(job.apply([[1, null, 20, "U"]])).rejects.toEqual(
    condition("DELTA_NOT_NULL_CONSTRAINT_VIOLATED"),
  );
  await job.apply(LATE);
  expect(await job.rows()).toEqual([[1, "late"]]);
});

test("they outlast OPTIMIZE and VACUUM", async () => {
  const job = newJob({}, { "spark.databricks.delta.retentionDurationCheck.enabled": false });
  await job.apply([...DELETE, [2, "b", 1, "I"]]);
  await job.apply([[3, "c", 1, "I"]]);
  await job.spark.sql("OPTIMIZE target");
  job.spark.clock.advance(3_600_000);
  await job.spark.sql("VACUUM target RETAIN 0 HOURS");
  await job.apply(LATE);
  expect(await job.rows()).toEqual([
    [2, "b"],
    [3, "c"],
  ]);
});

test.for([
  "DROP TABLE target",
  "CREATE OR REPLACE TABLE target (id int, value string)",
  "INSERT OVERWRITE target VALUES (1, 'new')",
])("%s discards them", async (statement) => {
  const job = newJob();
  await job.apply(DELETE);
  await job.spark.sql(statement);
  await job.apply(LATE);
  await job.apply([[1, "later still", 17, "U"]]);
  expect(await job.rows()).toEqual([[1, "late"]]);
});

test("an overwrite of some rows keeps them", async () => {
  const job = newJob();
  await job.apply([...DELETE, [2, "b", 1, "I"]]);
  await job.spark
    .createDataFrame([[2, "c"]], "id int, value string")
    .writeTo("target")
    .overwrite(F.col("id").equalTo(2));
  await job.apply(LATE);
  expect(await job.rows()).toEqual([[2, "c"]]);
});

test("after a RESTORE the next run stops, and forgetEventsAt goes on once", async () => {
  const job = newJob();
  await job.apply([[1, "a", 1, "I"]]);
  await job.apply(DELETE);
  await (await job.table()).restoreToVersion(1);
  await expect(job.apply(LATE)).rejects.toThrow(/CDC_TARGET_RESTORED.*forgetEventsAt: 3/);
  await job.apply(LATE, { forgetEventsAt: 3 });
  await job.apply([[1, "later still", 17, "U"]], { forgetEventsAt: 3 });
  expect(await job.rows()).toEqual([[1, "late"]]);
});

test("a run stops if they are gone, are of a later format, or were kept under other rules", async () => {
  const job = newJob({ tableProperties: { "delta.columnMapping.mode": "name" } });
  await job.apply(DELETE);
  await expect(job.apply(LATE, { keys: ["id", "value"] })).rejects.toThrow(
    /CDC_OPTIONS_CHANGED.*keys was \["id"\]/,
  );
  await expect(job.apply(LATE, { sequenceBy: "op" })).rejects.toEqual(
    condition("CDC_SEQUENCE_TYPE_MISMATCH"),
  );
  const target = await DeltaLog.of((await job.table()).location).latest();
  const renaming = new Transaction(target.log, target, job.spark.state);
  const [id, value] = target.schema.fields;
  renaming.updateMetadata({ schema: T.struct([id, value.with({ name: "label" })]) });
  await renaming.commit([], { operation: "RENAME COLUMN" });
  await expect(job.apply(LATE, { schema: "id int, label string, seq int, op string" })).rejects.toEqual(
    condition("CDC_COLUMN_DROPPED"),
  );
  const folder = await job.memoryFolder();
  await job.spark.sql(
    `ALTER TABLE delta.\`${folder}\` SET TBLPROPERTIES ('lakeframe.cdc.formatVersion' = '2')`,
  );
  await expect(job.apply(LATE)).rejects.toThrow(/Upgrade lakeframe/);
  fs.rmSync(folder, { recursive: true });
  await expect(job.apply(LATE)).rejects.toEqual(condition("CDC_EVENTS_MISSING"));
});

test("a small batch leaves large files alone, and supersedes the events in them", async () => {
  const job = newJob();
  await applyChanges({
    ...job.defaults,
    source: job.spark.range(10_000).selectExpr("int(id) AS id", "'a' AS value", "5 AS seq", "'I' AS op"),
  });
  const files = async () =>
    fs.readdirSync(await job.memoryFolder()).filter((name) => name.endsWith(".parquet"));
  const [large] = await files();
  for (const batch of [
    DELETE,
    [[2, "b", 6, "U"]],
    [...LATE, [2, "x", 4, "U"], [3, "x", 4, "U"], [4, "d", 6, "U"]],
  ])
    await job.apply(batch);
  expect(await files()).toHaveLength(2);
  expect(await files()).toContain(large);
  expect((await job.rows()).slice(0, 4)).toEqual([
    [0, "a"],
    [2, "b"],
    [3, "a"],
    [4, "d"],
  ]);
});

test("a run that stopped after its commit counts, and the target keeps the session's userMetadata", async () => {
  const job = newJob({}, { "spark.databricks.delta.commitInfo.userMetadata": "nightly" });
  vi.spyOn(Memory.prototype, "confirm").mockRejectedValueOnce(new Error("stopped"));
  await job.apply(DELETE);
  await job.apply(LATE);
  expect(await job.rows()).toEqual([]);
  expect((await (await (await job.table()).history(1)).first())!.userMetadata).toBe("nightly");
});

test("they outlast the target's log, and an edit that it has forgotten is honoured", async () => {
  const job = newJob({ ignoreNullUpdates: true, tableProperties: { "delta.checkpointInterval": 1 } });
  await job.apply([...DELETE, [2, "secret", 1, "I"]]);
  await job.spark.sql("UPDATE target SET value = NULL");
  for (const round of [1, 2]) {
    await job.spark.sql(`ALTER TABLE target SET TBLPROPERTIES (round = ${round})`);
    job.spark.clock.advance(40 * 86_400_000);
  }
  expect(await (await (await job.table()).history()).filter("operation = 'UPDATE'").count()).toBe(0);
  await job.apply([...LATE, [2, null, 2, "U"]]);
  expect(await job.rows()).toEqual([[2, null]]);
});

test("a dynamic overwrite of a partition is an edit, and a whole one discards them", async () => {
  const job = newJob();
  await job.spark.sql("CREATE TABLE target (id int, value string) PARTITIONED BY (value)");
  await job.apply([...DELETE, [2, "b", 1, "I"], [3, "c", 1, "I"]]);
  const rows = job.spark.createDataFrame([[4, "b"]], "id int, value string");
  await rows.writeTo("target").overwritePartitions();
  expect(await job.apply([...LATE, [2, "b", 1, "I"]])).toMatchObject({ inserted: 0 });
  await rows.write.mode("overwrite").insertInto("target");
  expect(await job.apply(LATE)).toMatchObject({ inserted: 1 });
});

test("a refused batch's new column is in no later one's way", async () => {
  const job = newJob({ mergeSchema: true });
  await job.spark.sql("CREATE TABLE target (id int, value string NOT NULL)");
  await expect(job.apply([[1, null, 1, "I", 7]], { schema: `${EVENTS}, extra int` })).rejects.toThrow(
    /NOT_NULL/,
  );
  await job.apply([[1, "a", 1, "I", [7]]], { schema: `${EVENTS}, extra array<int>` });
  expect(await job.rows()).toEqual([[1, "a", [7]]]);
});

test("a session's txnAppId is refused, since it would skip their write", async () => {
  const job = newJob();
  await job.apply(DELETE);
  job.spark.conf.set("spark.databricks.delta.write.txnAppId", "mine");
  job.spark.conf.set("spark.databricks.delta.write.txnVersion", 1);
  await expect(job.apply([[2, "b", 1, "I"]])).rejects.toThrow(/CDC_INVALID_OPTION.*txnAppId/);
});
