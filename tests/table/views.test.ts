// What views keep, and what they follow. tests/table/scripts has Spark's answers for the same.
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { condition, newSession, temporaryFolder } from "../support/session.js";
import { sessionAfter, shorthands } from "./support.js";

const catalogFile = (warehouse: string, version: number) =>
  `${warehouse}/_catalog.log/${String(version).padStart(20, "0")}.json`;

test("a stored view keeps its settings in another session, and only it needs catalog format 2", async () => {
  const { warehouse } = await sessionAfter(
    "CREATE SCHEMA s",
    "SET TIME ZONE 'Asia/Tokyo'",
    "SET spark.sql.ansi.enabled = false",
    "SET my.password = hunter2",
    "CREATE VIEW v AS SELECT hour(TIMESTAMP '2024-01-01 00:00:00Z') AS h, 1 / 0 AS q, size(NULL) AS n",
  );
  const other = newSession({ "spark.sql.warehouse.dir": warehouse, "spark.sql.legacy.sizeOfNull": "false" });
  expect(await shorthands(other).rows("FROM v")).toEqual([[9, null, -1]]);
  const files = [1, 2].map((version) => fs.readFileSync(catalogFile(warehouse, version), "utf8"));
  expect(files.map((text) => JSON.parse(text).formatVersion)).toEqual([1, 2]);
  expect(files[1]).not.toContain("hunter2");
});

test("entries of catalog format 1 open: a view takes its reader's settings, and CHAR is followed", async () => {
  const { warehouse, rows, run } = await sessionAfter("SET TIME ZONE 'Asia/Tokyo'");
  const schemaOf = (name, type) => ({
    type: "struct",
    fields: [{ name, type, nullable: true, metadata: {} }],
  });
  const view = {
    kind: "view",
    sql: "SELECT hour(TIMESTAMP '2024-01-01 00:00:00Z') AS h",
    context: ["spark_catalog", "default"],
    schema: schemaOf("h", "integer"),
    queryColumns: ["h"],
  };
  const table = {
    kind: "table",
    format: "parquet",
    managed: true,
    location: "p",
    schema: schemaOf("c", "char(3)"),
  };
  const changes = Object.entries({ v: view, p: table }).map(([name, entry]) => ({
    name: [...view.context, name],
    entry,
  }));
  fs.mkdirSync(`${warehouse}/_catalog.log`);
  fs.writeFileSync(catalogFile(warehouse, 1), JSON.stringify({ formatVersion: 1, changes }));
  await run("INSERT INTO p VALUES ('a')");
  expect([await rows("FROM v"), await rows("FROM p")]).toEqual([[[9]], [["a  "]]]);
});

test("a time in a view's AS OF is in the view's zone", async () => {
  const { run, rows, warehouse } = await sessionAfter(
    "CREATE TABLE t AS SELECT 0 AS id",
    "INSERT OVERWRITE t VALUES (1)",
    "DELETE FROM t",
  );
  ["00", "06", "23"].forEach((hour, version) => {
    const time = new Date(`2024-01-01T${hour}:00:00Z`);
    fs.utimesSync(`${warehouse}/t/_delta_log/${String(version).padStart(20, "0")}.json`, time, time);
  });
  await run(
    "SET TIME ZONE 'Asia/Tokyo'",
    "CREATE VIEW v AS FROM t TIMESTAMP AS OF '2024-01-01 10:00'",
    "SET TIME ZONE 'UTC'",
  );
  expect(await rows("FROM v")).toEqual([[0]]);
});

test("a temporary view made in SQL draws random values anew, unless it is cached", async () => {
  const { rows, run } = await sessionAfter(
    "CREATE TEMP VIEW v AS SELECT rand() AS r",
    "CREATE TEMP VIEW above AS FROM v",
  );
  expect(await rows("FROM above")).not.toEqual(await rows("FROM above"));
  await run("CACHE TABLE above");
  const kept = await rows("FROM above");
  await rows("FROM v");
  expect(await rows("FROM above")).toEqual(kept);
});

test("a cached view follows its table's columns, and one that is broken can be uncached", async () => {
  const { spark, rows, run } = await sessionAfter(
    "CREATE TABLE t AS SELECT 1 AS a, 2 AS b",
    "CACHE TABLE c AS SELECT a FROM t",
    "CREATE OR REPLACE TABLE t AS SELECT 3 AS a",
  );
  expect([await rows("FROM c"), await spark.catalog.isCached("c")]).toEqual([[[3]], true]);
  await run("DROP TABLE t");
  await expect(rows("FROM c")).rejects.toEqual(condition("TABLE_OR_VIEW_NOT_FOUND"));
  await run("CLEAR CACHE", "UNCACHE TABLE c");
});

test("csv.`folder` reads a relative folder, unless a schema is named csv", async () => {
  const { rows, run } = await sessionAfter();
  const [before, folder] = [process.cwd(), temporaryFolder()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  fs.mkdirSync("landing");
  fs.writeFileSync("landing/a.csv", "1,2\n");
  await run("CREATE TEMP VIEW v AS FROM csv.`landing`");
  expect(await rows("FROM v")).toEqual([["1", "2"]]);
  await run("CREATE SCHEMA csv");
  await expect(rows("FROM csv.`landing`")).rejects.toEqual(condition("TABLE_OR_VIEW_NOT_FOUND"));
});

test.each([
  "CREATE TABLE t (a INT) USING csv OPTIONS (heder true)",
  "CREATE TEMP VIEW v USING csv OPTIONS (path 'x', heder true)",
  "SELECT * FROM t WITH (versionAsOff = 0)",
])("a misspelt option is refused in %s", async (sql) => {
  const { run } = await sessionAfter();
  await expect(run(sql)).rejects.toEqual(condition("UNKNOWN_OPTION"));
});
