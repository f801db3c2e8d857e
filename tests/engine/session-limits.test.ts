import { functions as F } from "lakeframe";
import { createTestSession } from "lakeframe/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { sql } from "../../src/functions/index.js";
import { T } from "../../src/types/index.js";
import { condition, newSession } from "../support/session.js";

const inEngine = (action) =>
  action.resultRows(sql`SELECT current_setting('threads')::VARCHAR, current_setting('memory_limit')`, [
    { type: T.string },
    { type: T.string },
  ]);
const limitsOf = async (spark) => (await spark.state.act(inEngine))[0];
const databaseOf = (spark) => spark.state.act(async (action) => action.database);

test("a test session's one thread is its own", async () => {
  const other = newSession();
  const before = await limitsOf(other);
  const spark = createTestSession();
  onTestFinished(() => spark.stop());
  expect(await limitsOf(spark)).toEqual(["1", before[1]]);
  expect(await limitsOf(spark.newSession())).toEqual(["1", before[1]]);
  expect(await limitsOf(other)).toEqual(before);
  expect(() => other.conf.set("lakeframe.threads", 0)).toThrow(condition("INVALID_CONF_VALUE"));
});

test("a memory limit does not bind another session's running action", async () => {
  const [small, large] = ["64m", "1g"].map((limit) => newSession({ "lakeframe.memoryLimit": limit }));
  await large.state.act(async (action) => {
    expect((await limitsOf(small))[1]).toBe("64.0 MiB");
    expect((await inEngine(action))[0][1]).toBe("1.0 GiB");
  });
});

test("local rows, functions and checkpoints outlive a change of limits, and serve other sessions", async () => {
  const spark = newSession();
  let calls = 0;
  const next = F.udf(() => ++calls, "long");
  const local = spark.createDataFrame([[1], [2]], "id long");
  const kept = await spark
    .range(5000)
    .withColumn("call", next("id"))
    .selectExpr("*", "named_struct('a', array(id / 3), 'm', map('k', current_timestamp())) AS s", "null AS n")
    .localCheckpoint();
  const [rows, callsMade] = [await kept.collect(), calls];
  expect(await local.count()).toBe(2);
  spark.conf.set("lakeframe.memoryLimit", "200m");
  expect(await kept.collect()).toEqual(rows);
  expect(await kept.select().count()).toBe(5000);
  expect(await newSession({ "lakeframe.threads": 3 }).range(9).join(kept, "id").count()).toBe(9);
  expect(calls).toBe(callsMade);
  expect(await local.select(F.udf((id) => id * 2, "long")("id").alias("id")).collect()).toEqual([
    { id: 2 },
    { id: 4 },
  ]);
});

test("an instance is shared, and closes once neither an action nor a cached frame needs it", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await databaseOf(newSession());
  const [spark, same] = [1, 2].map(() => newSession({ "lakeframe.memoryLimit": "123m" }));
  const first = await databaseOf(spark);
  const local = spark.createDataFrame([[1]], "id long");
  const cached = local.select("id").cache();
  await cached.count();
  vi.advanceTimersByTime(60_000);
  expect(await databaseOf(same)).toBe(first);
  cached.unpersist();
  await vi.waitFor(async () => {
    vi.advanceTimersByTime(60_000);
    expect(await databaseOf(same)).not.toBe(first);
  }, 20_000);
  expect(await local.collect()).toEqual([{ id: 1 }]);
});
