import fs from "node:fs";
import { functions as F } from "lakeframe";
import { expect, onTestFinished, test, vi } from "vitest";
import { localStorage } from "../../src/storage/index.js";
import { condition, newSession, sortedRows } from "../support/session.js";
import { drain, failure, finish, withSource } from "./support.js";

function stateFile(checkpoint) {
  return `${checkpoint}/state/${fs.readdirSync(`${checkpoint}/state`).at(-1)}`;
}

function editState(checkpoint, changes) {
  const file = stateFile(checkpoint);
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), ...changes }));
}

test("a failure before or after any durable write leaves each row in the sink once", async () => {
  const { spark, folder, append, stream } = await withSource();
  await append(1);
  await append(2);
  const put = localStorage.putIfAbsent.bind(localStorage);
  let countdown = Infinity;
  const spy = vi.spyOn(localStorage, "putIfAbsent").mockImplementation(async (...args) => {
    if (countdown-- <= 0) throw new Error("power cut");
    const created = await put(...args);
    if (countdown-- <= 0) throw new Error("power cut");
    return created;
  });
  onTestFinished(() => spy.mockRestore());
  let moment = 0;
  for (let failed = true; failed; moment++) {
    const [out, checkpoint] = [`${folder}/out-${moment}`, `${folder}/checkpoint-${moment}`];
    const writer = (await stream({ maxFilesPerTrigger: 1 })).writeStream
      .format("delta")
      .options({ path: out, checkpointLocation: checkpoint });
    countdown = moment;
    failed = await finish(writer).then(
      () => false,
      (error) => /power cut/.test(error.message),
    );
    countdown = Infinity;
    await finish(writer);
    expect(await sortedRows(spark.read.load(out)), `moment ${moment}`).toEqual([[1], [2]]);
  }
  expect(moment).toBeGreaterThan(12);
});

test("a batch comes again with its id, rows and time, though more has arrived and the rate has changed", async () => {
  const { append, stream, checkpoint } = await withSource();
  for (const id of [1, 2, 3]) await append(id);
  const seen = [];
  const run = async (options, fails) =>
    finish(
      (await stream(options))
        .withColumn("at", F.current_timestamp())
        .writeStream.option("checkpointLocation", checkpoint)
        .foreachBatch(async (batch, batchId) => {
          seen.push([batchId, await sortedRows(batch)]);
          if (fails) throw new Error("down");
        }),
    );
  await expect(run({ maxFilesPerTrigger: 2 }, true)).rejects.toThrow("down");
  await append(4);
  await run({}, false);
  expect(seen[1]).toEqual(seen[0]);
  expect(seen.map(([batchId, rows]) => [batchId, rows.map(([id]) => id)])).toEqual([
    [0, [1, 2]],
    [0, [1, 2]],
    [1, [3, 4]],
  ]);
  expect(fs.readdirSync(`${checkpoint}/state`)).toHaveLength(1);
});

test("of two queries on one checkpoint one runs, and the other can once that has stopped", async () => {
  const { path, checkpoint } = await withSource();
  const start = async () =>
    (await newSession().readStream.load(path)).writeStream
      .format("noop")
      .start({ checkpointLocation: checkpoint });
  const results = await Promise.allSettled([start(), start()]);
  expect(results.flatMap((result: any) => result.reason ?? [])).toEqual([
    condition("CONCURRENT_STREAM_LOG_UPDATE"),
  ]);
  await expect(start()).rejects.toThrow(`process ${process.pid}`);
  const [first] = results.flatMap((result: any) => result.value ?? []);
  await first.stop();
  expect((await start()).id).toBe(first.id);
});

test("an owner on another machine is known by its heartbeat", async () => {
  const { stream, checkpoint } = await withSource();
  await (
    await stream()
  ).writeStream
    .format("noop")
    .start({ checkpointLocation: checkpoint })
    .then((query) => query.processAllAvailable());
  editState(checkpoint, { owner: { host: "elsewhere", pid: 1 } });
  await expect(drain(stream(), checkpoint)).rejects.toThrow("process 1 on elsewhere");
});

test.runIf(process.platform === "linux")(
  "a query whose checkpoint was taken over runs no further batch",
  async () => {
    const { append, stream, checkpoint } = await withSource();
    const write = vi.fn();
    const first = await (
      await stream()
    ).writeStream
      .foreachBatch(write)
      .trigger({ processingTime: "1 hour" })
      .start({ checkpointLocation: checkpoint });
    await first.processAllAvailable();
    // An earlier process that had this pid.
    const { owner } = JSON.parse(fs.readFileSync(stateFile(checkpoint), "utf8"));
    editState(checkpoint, { owner: { ...owner, began: "0" } });
    await append(1);
    expect(await drain(stream(), checkpoint)).toEqual([[[1]]]);
    await expect(first.processAllAvailable()).rejects.toEqual(failure("CONCURRENT_STREAM_LOG_UPDATE"));
    expect(write).toHaveBeenCalledTimes(1);
  },
);

test("a checkpoint that is not this query's, or cannot be read, is refused", async () => {
  const { folder, stream, checkpoint } = await withSource();
  await drain(stream(), checkpoint);
  await expect(drain((await stream()).union(await stream()), checkpoint)).rejects.toEqual(
    condition("STREAMING_CHECKPOINT_MISMATCH"),
  );
  editState(checkpoint, { formatVersion: 3 });
  await expect(drain(stream(), checkpoint)).rejects.toThrow("Upgrade lakeframe");
  fs.writeFileSync(stateFile(checkpoint), "{");
  await expect(drain(stream(), checkpoint)).rejects.toEqual(condition("STREAMING_CHECKPOINT_DAMAGED"));
  fs.mkdirSync(`${folder}/spark/offsets`, { recursive: true });
  await expect(drain(stream(), `${folder}/spark`)).rejects.toThrow("Spark's checkpoint");
});
