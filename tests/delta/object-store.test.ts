// A table's upkeep where each storage call is a request.
import { expect, test } from "vitest";
import { keysIn, startS3 } from "../storage/mock-s3.js";
import { newSession } from "../support/session.js";
import { shorthands } from "../table/support.js";
import { DAY } from "./support.js";

async function sessionOnStore() {
  const store = await startS3();
  const spark = newSession({ ...store.settings(), "spark.sql.warehouse.dir": "s3://bucket/w" });
  return { store, ...shorthands(spark) };
}

test("the log is cleaned up in one request, oldest first", async () => {
  const { store, spark, run } = await sessionOnStore();
  await run(
    "CREATE TABLE t (a INT) TBLPROPERTIES (delta.checkpointInterval = 3, delta.enableInCommitTimestamps = true)",
  );
  for (let version = 1; version <= 6; version++) {
    if (version === 6) spark.state.clock = () => Date.now() + 40 * DAY;
    await run(`ALTER TABLE t SET TBLPROPERTIES (step = ${version})`);
  }
  expect(store.requests.filter(({ query }) => query.has("delete")).map(keysIn)).toEqual([
    [0, 1, 2].map((version) => `w/t/_delta_log/${String(version).padStart(20, "0")}.json`),
  ]);
});

test("VACUUM and DROP TABLE leave other people's objects", async () => {
  const { store, spark, run } = await sessionOnStore();
  const data = () => [...store.objects.keys()].filter((key) => /^w\/t\/(?!_delta_log)/.test(key));
  await run("CREATE TABLE t AS SELECT 1 AS a", "INSERT OVERWRITE t VALUES (2)");
  store.objects.set("w/t/report.docx", { ...store.objects.get(data()[0]) });
  spark.state.clock = () => Date.now() + 8 * DAY;
  await run("VACUUM t");
  expect(data()).toHaveLength(2);
  await run("DROP TABLE t");
  expect([...store.objects.keys()].filter((key) => key.startsWith("w/t/"))).toEqual(["w/t/report.docx"]);
});
