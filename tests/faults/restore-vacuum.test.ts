// Whatever the order of a RESTORE and a VACUUM, and wherever one is cut short, the table can be read.
import { expect, test } from "vitest";
import { sessionAfter } from "../table/support.js";
import { failingAt, killedAfter, overtakenAt, sessionOnCopy } from "./interruptions.js";

const RESTORE = "RESTORE t TO VERSION AS OF 1";
const [OLD, NEW] = [
  [
    [0, 0],
    [1, 1],
    [3, 3],
  ],
  [[9, 4]],
];
const ROWS = "SELECT id, _metadata.row_id FROM t";

/** Gives copies of a table whose version 1, with two files and a deletion vector, was overwritten 8 days ago. */
async function overwrittenTables() {
  const { warehouse } = await sessionAfter(
    `CREATE TABLE t PARTITIONED BY (p) TBLPROPERTIES (delta.enableDeletionVectors = true, delta.enableRowTracking = true)
     AS SELECT id, IF(id < 2, 'a b', 'c') AS p FROM range(4)`,
    "DELETE FROM t WHERE id = 2",
    "INSERT OVERWRITE t VALUES (9, 'c')",
  );
  return () => {
    const session = sessionOnCopy(warehouse);
    session.spark.state.clock = () => Date.now() + 8 * 86_400_000;
    return session;
  };
}

test("a RESTORE at any step of a VACUUM", async () => {
  const copy = await overwrittenTables();
  const restored = [];
  for (let number = 0, reached = true; reached; number++) {
    const { run, rows } = copy();
    const race = await overtakenAt(
      number,
      () => run("VACUUM t"),
      () => run(RESTORE),
    );
    reached = race.reached;
    restored.push(race.overtook);
    expect([race.succeeded, await rows(ROWS)], `change ${number}`).toEqual([true, race.overtook ? OLD : NEW]);
  }
  // Before the start and just after it, every file is still there.
  expect(restored.slice(0, 3)).toEqual([true, true, false]);
});

test.each([false, true])("a VACUUM at any step of a RESTORE, after a killed one: %s", async (afterKill) => {
  const copy = await overwrittenTables();
  for (let number = 0, reached = true; reached; number++) {
    const { spark, run, rows } = copy();
    if (afterKill) await killedAfter(1, () => run("VACUUM t"));
    const race = await overtakenAt(
      number,
      () => run(RESTORE),
      () => spark.sql("VACUUM t"),
    );
    reached = race.reached;
    expect([race.succeeded, await rows(ROWS)], `change ${number}`).toEqual(
      reached ? [false, NEW] : [true, OLD],
    );
  }
});

test("a RESTORE after a VACUUM that was killed at any step", async () => {
  const copy = await overwrittenTables();
  for (let count = 0, wasKilled = true; wasKilled; count++) {
    const { run, rows } = copy();
    wasKilled = await killedAfter(count, () => run("VACUUM t"));
    if (count <= 1) await run(RESTORE);
    else await expect(run(RESTORE)).rejects.toThrow(/is gone/);
    await run("VACUUM t");
    expect(await rows(ROWS), `after ${count} changes`).toEqual(count <= 1 ? OLD : NEW);
  }
});

test("a RESTORE that copies files, with any one storage call failing", async () => {
  const copy = await overwrittenTables();
  const started = copy();
  await killedAfter(1, () => started.run("VACUUM t"));
  for (let number = 0, reached = true; reached; number++) {
    const { run, rows } = sessionOnCopy(started.warehouse);
    const attempt = await failingAt(number, () => run(RESTORE));
    reached = attempt.reached;
    expect(await rows(ROWS), `call ${number}`).toEqual(attempt.succeeded ? OLD : NEW);
  }
});

test("a RESTORE copies no file that is within the retention", async () => {
  const { spark, run } = await sessionAfter("CREATE TABLE t AS SELECT 1 AS a");
  await run("UPDATE t SET a = 2");
  const files = await (await spark.table("t")).inputFiles();
  spark.state.clock = () => Date.now() + 8 * 86_400_000;
  await run("UPDATE t SET a = 3", "VACUUM t", RESTORE);
  expect(await (await spark.table("t")).inputFiles()).toEqual(files);
});
