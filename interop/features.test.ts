// Delta Spark and lakeframe take turns on tables with each table feature.
import { expect, test } from "vitest";
import { condition, newSession, sortedRows, temporaryFolder } from "../tests/support/session.js";
import { inPython } from "./peer.js";
import { contentsOf, inOrder, readWithSpark } from "./tables.js";

function sharedTable() {
  const spark = newSession();
  const path = temporaryFolder();
  return {
    spark,
    path,
    table: `delta.\`${path}\``,
    inSpark: (...statements: string[]) => inPython("for statement in args: spark.sql(statement)", statements),
    async inLakeframe(...statements: string[]) {
      for (const statement of statements) await spark.sql(statement);
    },
    async expectEqualRows() {
      expect(await contentsOf(spark.read.load(path))).toEqual(await readWithSpark(path));
    },
  };
}

async function querySpark(query: string) {
  return inOrder(await inPython("result = encode_result(spark.sql(args))", query)).rows;
}

test("timestamp_ntz, type widening, defaults, clustering and row tracking", async () => {
  const { spark, table, inSpark, inLakeframe, expectEqualRows } = sharedTable();
  await inSpark(
    `CREATE TABLE ${table} (id INT, amount INT, at TIMESTAMP_NTZ, status STRING DEFAULT 'new') USING delta CLUSTER BY (id)
     TBLPROPERTIES (delta.enableTypeWidening = true, delta.enableRowTracking = true, delta.feature.allowColumnDefaults = 'supported')`,
    `INSERT INTO ${table} (id, amount, at) SELECT id, id, TIMESTAMP_NTZ '2024-03-10 02:30:00.000001' FROM range(1, 5)`,
    `ALTER TABLE ${table} ALTER COLUMN amount TYPE BIGINT`,
  );
  const rowIds = () => querySpark(`SELECT id, _metadata.row_id FROM ${table}`);
  const before = await rowIds();

  await inLakeframe(
    `INSERT INTO ${table} (id, amount, at) VALUES (5, 5000000000, TIMESTAMP_NTZ '1000-01-01 00:00:00')`,
    `UPDATE ${table} SET amount = amount * 3000000000 WHERE id = 2`,
    `MERGE INTO ${table} t USING (SELECT * FROM VALUES (3), (6) s(id)) s ON t.id = s.id
     WHEN MATCHED THEN UPDATE SET status = 'merged' WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)`,
    `OPTIMIZE ${table} FULL`,
  );
  const after = await rowIds();
  expect(after.slice(0, 4)).toEqual(before);
  expect(new Set(after.map(([, rowId]) => rowId)).size).toBe(6);
  expect(
    await inPython("result = spark.sql(args).first().clusteringColumns", `DESCRIBE DETAIL ${table}`),
  ).toEqual(["id"]);

  await inSpark(`UPDATE ${table} SET amount = amount + 1 WHERE id = 5`);
  await expectEqualRows();
  expect(await sortedRows(spark.sql(`SELECT id, amount, status FROM ${table}`))).toEqual([
    [1, 1, "new"],
    [2, 6000000000, "new"],
    [3, 3, "merged"],
    [4, 4, "new"],
    [5, 5000000001, "new"],
    [6, null, "new"],
  ]);
});

test("appendOnly, NOT NULL, CHECK, generated and identity columns", async () => {
  const { spark, path, table, inSpark, expectEqualRows } = sharedTable();
  await inPython(
    `
    from delta.tables import IdentityGenerator
    (DeltaTable.create(spark).location(args).property("delta.appendOnly", "true")
        .addColumn("key", "BIGINT", generatedAlwaysAs=IdentityGenerator(start=10, step=10))
        .addColumn("n", "INT", nullable=False)
        .addColumn("twice", "INT", generatedAlwaysAs="n * 2")
        .execute())
  `,
    path,
  );
  const appendInSpark = (n: number) =>
    inPython(
      `spark.sql(f"SELECT {args['n']} AS n").write.format("delta").mode("append").save(args["path"])`,
      { n, path },
    );
  const append = (n: number | null) =>
    spark
      .createDataFrame([[n]], "n int")
      .write.mode("append")
      .save(path);
  // Delta tries CHECK constraints first, and a null fails those too.
  await expect(append(null)).rejects.toEqual(condition("DELTA_NOT_NULL_CONSTRAINT_VIOLATED"));
  await inSpark(`ALTER TABLE ${table} ADD CONSTRAINT positive CHECK (n > 0)`);
  await appendInSpark(1);

  await append(2);
  await expect(append(0)).rejects.toEqual(condition("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"));
  await expect(spark.sql(`DELETE FROM ${table}`)).rejects.toEqual(
    condition("DELTA_CANNOT_MODIFY_APPEND_ONLY"),
  );

  await appendInSpark(3);
  await expectEqualRows();
  expect(await sortedRows(spark.read.load(path))).toEqual([
    [10, 1, 2],
    [20, 2, 4],
    [30, 3, 6],
  ]);
});

test("Spark reads our ancient dates unchanged in any rebase mode, and our structs with void fields", async () => {
  const { spark, path } = sharedTable();
  const rows = await spark.sql(
    "SELECT DATE '1000-01-01' AS day, TIMESTAMP '0001-01-01 12:00:00' AS at, named_struct('a', 1, 'nothing', NULL) AS s",
  );
  await rows.write.format("delta").save(path);
  const read = await inPython(
    `
    spark.conf.set("spark.sql.parquet.datetimeRebaseModeInRead", "LEGACY")
    result = list(spark.read.format("delta").load(args).selectExpr("string(day)", "string(at)", "string(s)").first())
  `,
    path,
  );
  expect(read).toEqual(["1000-01-01", "0001-01-01 12:00:00", "{1, null}"]);
});

test("Spark continues our shallow clone of a table whose columns were replaced", async () => {
  const { spark, table, inSpark, inLakeframe, expectEqualRows } = sharedTable();
  await inLakeframe(
    `CREATE TABLE source TBLPROPERTIES (delta.enableDeletionVectors = true, delta.columnMapping.mode = 'name')
     LOCATION '${temporaryFolder()}/a b%' AS SELECT id, id AS old FROM range(4)`,
    "DELETE FROM source WHERE id = 0",
    "ALTER TABLE source REPLACE COLUMNS (note STRING, id BIGINT)",
    `CREATE TABLE ${table} SHALLOW CLONE source`,
  );
  await inSpark(`DELETE FROM ${table} WHERE id = 1`);
  await expectEqualRows();
  expect(await sortedRows(spark.sql(`FROM ${table}`))).toEqual([
    [null, 2],
    [null, 3],
  ]);
});
