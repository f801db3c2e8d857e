import fs from "node:fs";
import { expect, test } from "vitest";
import { condition, newSession, temporaryFolder } from "../support/session.js";
import { sessionAfter, shorthands } from "./support.js";

const sessionAt = (warehouse) => shorthands(newSession({ "spark.sql.warehouse.dir": warehouse }));

test("tables and views outlive their session, and can be listed", async () => {
  const { warehouse } = await sessionAfter(
    "CREATE TABLE dev.s.t COMMENT 'c' AS SELECT 1 AS a",
    "USE dev.s",
    "CREATE VIEW v AS FROM t",
  );
  const { spark, run, rows } = sessionAt(warehouse);
  expect(await rows("FROM dev.s.v")).toEqual([[1]]);
  await run("USE CATALOG dev", "CACHE TABLE temp AS SELECT 1", "ANALYZE TABLE s.t COMPUTE STATISTICS");
  expect(await rows("SHOW SCHEMAS")).toEqual([["default"], ["s"]]);
  expect(await rows("SHOW VIEWS IN s LIKE 'v*'")).toEqual([["s", "v", false]]);
  expect(await rows("SHOW TBLPROPERTIES s.t")).toContainEqual(["delta.minReaderVersion", "1"]);
  expect(await rows("DESCRIBE EXTENDED s.t")).toContainEqual(["Provider", "delta", ""]);
  expect((await rows("EXPLAIN FROM s.t"))[0][0]).toMatch(/Logical Plan/);
  expect(await spark.catalog.listTables("s")).toMatchObject([
    { name: "t", description: "c" },
    { tableType: "VIEW" },
    { isTemporary: true },
  ]);
  expect([
    await spark.catalog.tableExists("t", "s"),
    await spark.catalog.tableExists("t"),
    await spark.catalog.isCached("temp"),
  ]).toEqual([true, false, true]);
});

test("spark.catalog describes schemas, tables, columns and functions", async () => {
  const { spark, warehouse, rows } = await sessionAfter(
    "CREATE SCHEMA s WITH DBPROPERTIES (b = 2, a = 1)",
    "COMMENT ON SCHEMA s IS 'sales'",
    "CREATE TABLE s.t (id BIGINT NOT NULL COMMENT 'key', p VARCHAR(3)) PARTITIONED BY (p) COMMENT 'orders'",
  );
  const { catalog } = spark;
  await catalog.setCurrentDatabase("s");
  expect([await catalog.currentCatalog(), await catalog.currentDatabase()]).toEqual(["spark_catalog", "s"]);
  expect(await catalog.listCatalogs()).toEqual([{ name: "spark_catalog", description: null }]);
  const schema = {
    name: "s",
    catalog: "spark_catalog",
    description: "sales",
    locationUri: `file:${warehouse}/s.db`,
  };
  expect([await catalog.getDatabase("s"), ...(await catalog.listDatabases("s*"))]).toEqual([schema, schema]);
  expect(await rows("DESCRIBE SCHEMA EXTENDED s")).toEqual([
    ["Catalog Name", "spark_catalog"],
    ["Comment", "sales"],
    ["Location", schema.locationUri],
    ["Namespace Name", "s"],
    ["Properties", "((a,1), (b,2))"],
  ]);
  expect(await catalog.getTable("t")).toMatchObject({
    namespace: ["s"],
    description: "orders",
    tableType: "MANAGED",
  });
  expect((await catalog.listColumns("t")).map(Object.values)).toEqual([
    ["id", "key", "bigint", false, false, false, false],
    ["p", null, "string", true, true, false, false],
  ]);
  expect(await catalog.listFunctions({ pattern: "abs" })).toEqual([await catalog.getFunction("abs")]);
  expect([await catalog.functionExists("ABS"), await catalog.functionExists("nope")]).toEqual([true, false]);
  expect([await catalog.databaseExists("nope"), await catalog.tableExists("nope.nope")]).toEqual([
    false,
    false,
  ]);
});

test.each([
  ["getTable", "TABLE_OR_VIEW_NOT_FOUND"],
  ["listColumns", "TABLE_OR_VIEW_NOT_FOUND"],
  ["isCached", "TABLE_OR_VIEW_NOT_FOUND"],
  ["refreshTable", "TABLE_OR_VIEW_NOT_FOUND"],
  ["recoverPartitions", "TABLE_OR_VIEW_NOT_FOUND"],
  ["getDatabase", "SCHEMA_NOT_FOUND"],
  ["listTables", "SCHEMA_NOT_FOUND"],
  ["setCurrentDatabase", "SCHEMA_NOT_FOUND"],
  ["setCurrentCatalog", "CATALOG_NOT_FOUND"],
  ["getFunction", "UNRESOLVED_ROUTINE"],
])("spark.catalog.%s refuses an unknown name", async (method, name) => {
  await expect(newSession().catalog[method]("nope")).rejects.toEqual(condition(name));
});

test("spark.catalog creates tables, and caches and drops temporary views", async () => {
  const { spark, run } = await sessionAfter(
    "CREATE TEMP VIEW v AS SELECT 1",
    "CREATE GLOBAL TEMP VIEW g AS SELECT 1",
  );
  const { catalog } = spark;
  const path = temporaryFolder();
  fs.writeFileSync(`${path}/a.csv`, "a\n1\n");
  const external = await catalog.createTable("e", { path, source: "csv", schema: "a INT", header: true });
  expect(await external.collect()).toEqual([{ a: 1 }]);
  await run("DROP TABLE e");
  expect(fs.readdirSync(path)).toEqual(["a.csv"]);

  for (const release of [
    () => catalog.uncacheTable("v"),
    () => catalog.clearCache(),
    () => run("UNCACHE TABLE v"),
  ]) {
    await catalog.cacheTable("v");
    expect(await catalog.isCached("v")).toBe(true);
    await release();
    expect(await catalog.isCached("v")).toBe(false);
  }
  expect([catalog.dropTempView("v"), catalog.dropTempView("v"), catalog.dropGlobalTempView("g")]).toEqual([
    true,
    false,
    true,
  ]);
});

test("a temporary view of a whole Delta table can be changed, and hides a table of its name", async () => {
  const { spark, run, rows } = await sessionAfter(
    "CREATE TABLE t AS FROM range(3)",
    "CREATE TABLE v (id BIGINT)",
  );
  const frame = await spark.table("t");
  frame.createOrReplaceTempView("v");
  await run(
    "DELETE FROM v WHERE id = 0",
    "MERGE INTO v USING range(2, 4) s ON v.id = s.id WHEN NOT MATCHED THEN INSERT *",
  );
  await spark.range(9, 10).write.insertInto("v");
  expect([await rows("FROM t"), await rows("FROM default.v")]).toEqual([[[1], [2], [3], [9]], []]);
  for (const [part, refusal] of [
    [frame.filter("id = 1"), "DELTA_UNEXPECTED_PARTIAL_SCAN"],
    [frame.toDF("other"), "DELTA_UNSUPPORTED_SOURCE"],
    [await spark.sql("FROM t VERSION AS OF 0"), "DELTA_FAILED_SCAN_WITH_HISTORICAL_VERSION"],
  ] as const) {
    part.createOrReplaceTempView("v");
    await expect(run("DELETE FROM v")).rejects.toEqual(condition(refusal));
    await expect(run("INSERT INTO v VALUES (1)")).rejects.toEqual(condition("EXPECT_TABLE_NOT_VIEW"));
  }
});

test("of racing sessions one creates a name, and none loses its own", async () => {
  const { warehouse, rows } = await sessionAfter();
  const results = await Promise.allSettled(
    [0, 1, 2].map((n) =>
      sessionAt(warehouse).run(`CREATE TABLE t${n} (a INT)`, `CREATE TABLE shared AS SELECT ${n} AS a`),
    ),
  );
  const winners = results.flatMap(({ status }, n) => (status === "fulfilled" ? [[n]] : []));
  expect(await rows("FROM shared")).toEqual(winners);
  expect(await rows("SHOW TABLES")).toHaveLength(4);
});

test("a renamed table keeps its rows when its old name is used again", async () => {
  const { rows } = await sessionAfter(
    "CREATE TABLE t AS SELECT 1 AS a",
    "ALTER TABLE t RENAME TO u",
    "CREATE TABLE t AS SELECT 2 AS a",
    "DROP TABLE t",
  );
  expect(await rows("FROM u")).toEqual([[1]]);
});

test("INSERT forms, with names and partition values that stay in the folder", async () => {
  const { run, rows, warehouse } = await sessionAfter(
    "CREATE TABLE t (a INT, p STRING) PARTITIONED BY (p)",
    "INSERT INTO t VALUES (1, '../../x'), (2, 'b')",
    "INSERT OVERWRITE t PARTITION (p = 'b') VALUES (3)",
    "INSERT INTO t BY NAME SELECT 'b' AS p, 4 AS a",
  );
  expect(await rows("SELECT a FROM t")).toEqual([[1], [3], [4]]);
  expect(await rows("SHOW PARTITIONS t")).toEqual([["../../x"], ["b"]]);
  await expect(run("CREATE TABLE `../u` (a INT)")).rejects.toEqual(
    condition("INVALID_SCHEMA_OR_RELATION_NAME"),
  );
  expect(fs.readdirSync(warehouse).sort()).toEqual(["_catalog.log", "t"]);
});

test.each([
  ["1", '{"formatVersion": 3}', /newer lakeframe/],
  ["1", '{"formatVersion": 1, "chan', /is damaged/],
  ["2", '{"formatVersion": 1, "changes": []}', /01\.json is missing/],
])("a catalog whose only file, number %s, holds %s is refused", async (number, content, message) => {
  const warehouse = temporaryFolder();
  fs.mkdirSync(`${warehouse}/_catalog.log`);
  fs.writeFileSync(`${warehouse}/_catalog.log/${number.padStart(20, "0")}.json`, content);
  await expect(newSession({ "spark.sql.warehouse.dir": warehouse }).table("t")).rejects.toThrow(message);
});
