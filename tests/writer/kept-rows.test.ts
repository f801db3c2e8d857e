import { describe, expect, test } from "vitest";
import { functions as F } from "../../src/index.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../support/session.js";

const BOTH = [
  [1, "a"],
  [2, "b"],
];
const CHANGED = [
  [2, "b"],
  [3, "a"],
];

function scene() {
  const spark = newSession();
  const both = spark.createDataFrame(BOTH, "id int, p string");
  const newRow = spark.createDataFrame([[3, "a"]], "id int, p string");
  return { spark, both, newRow, rows: (name = "t") => sortedRows(spark.table(name)) };
}

describe("a REPLACE with replaceWhere", () => {
  test("keeps the other rows only under a definition that reads them", async () => {
    const { spark, both, newRow, rows } = scene();
    await both.write.partitionBy("p").saveAsTable("t");
    const replace = (frame = newRow) => frame.writeTo("t").option("replaceWhere", "p = 'a'");
    for (const attempt of [
      () => replace().createOrReplace(),
      () =>
        replace(newRow.withColumn("id", F.lit("x")))
          .partitionedBy("p")
          .replace(),
      () => replace(newRow.withColumnRenamed("id", "key")).partitionedBy("p").replace(),
      () => spark.sql("REPLACE TABLE t OPTIONS (replaceWhere 'id = 1') AS SELECT 1 AS id, 'a' AS p"),
    ])
      await expect(attempt()).rejects.toEqual(condition("DELTA_METADATA_MISMATCH"));
    expect(await rows()).toEqual(BOTH);
    await replace().partitionedBy("p").replace();
    expect(await rows()).toEqual(CHANGED);
  });

  test("does not give the kept columns new physical names", async () => {
    const { both, newRow, rows } = scene();
    await both.write.saveAsTable("t");
    const replace = newRow.writeTo("t").tableProperty("delta.columnMapping.mode", "name");
    await expect(replace.option("replaceWhere", "p = 'a'").replace()).rejects.toEqual(
      condition("DELTA_METADATA_MISMATCH"),
    );
    expect(await rows()).toEqual(BOTH);
  });
});

describe("plain files", () => {
  test("are not put beside partition folders, nor those beside them", async () => {
    const { spark, both, newRow } = scene();
    const [flat, split] = [`${temporaryFolder()}/flat`, `${temporaryFolder()}/split`];
    await both.write.parquet(flat);
    await both.write.partitionBy("p").parquet(split);
    for (const mode of ["append", "overwrite"]) {
      const writer = () => newRow.write.mode(mode).option("partitionOverwriteMode", "dynamic");
      await expect(writer().parquet(split)).rejects.toEqual(condition("PARTITION_LAYOUT_MISMATCH"));
      await expect(writer().partitionBy("p").parquet(flat)).rejects.toEqual(
        condition("PARTITION_LAYOUT_MISMATCH"),
      );
    }
    for (const path of [flat, split]) expect(await sortedRows(spark.read.parquet(path))).toEqual(BOTH);
    await newRow.write.mode("overwrite").parquet(split);
    await both.write.mode("overwrite").option("partitionOverwriteMode", "dynamic").parquet(split);
    expect(await sortedRows(spark.read.parquet(split))).toEqual(BOTH);
  });

  test("are replaced whole with their table, also in a session of dynamic overwrites", async () => {
    const { spark, both, rows } = scene();
    await both.write.format("parquet").partitionBy("p").saveAsTable("t");
    spark.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    await spark.sql("REPLACE TABLE t USING parquet PARTITIONED BY (p) AS SELECT 'x' AS id, 'a' AS p");
    expect(await rows()).toEqual([["x", "a"]]);
  });

  test("stay while a clone of their table needs them", async () => {
    const { spark, both, newRow, rows } = scene();
    await both.write.format("parquet").partitionBy("p").saveAsTable("t");
    await spark.sql("CREATE TABLE copy SHALLOW CLONE t");
    for (const attempt of [
      () => spark.sql("TRUNCATE TABLE t"),
      () => spark.sql("INSERT OVERWRITE t PARTITION (p = 'a') SELECT 3"),
      () => newRow.write.format("parquet").mode("overwrite").saveAsTable("t"),
    ])
      await expect(attempt()).rejects.toEqual(condition("UNSUPPORTED_OVERWRITE.CLONED_FILES"));
    for (const id of [4, 5]) await spark.sql(`INSERT OVERWRITE t PARTITION (p = 'c') SELECT ${id}`);
    await spark.sql("INSERT OVERWRITE copy SELECT * FROM copy");
    await spark.sql("TRUNCATE TABLE t");
    expect(await rows("copy")).toEqual(BOTH);
  });
});

test("another name for a narrowing option or setting stops an overwrite", async () => {
  const { spark, both, newRow, rows } = scene();
  await both.write.partitionBy("p").saveAsTable("t");
  for (const key of ["dynamicPartitionOverwrite", "partition_filters", "overwrite-filter"])
    await expect(newRow.write.mode("overwrite").option(key, "x").saveAsTable("t")).rejects.toEqual(
      condition("UNKNOWN_OPTION"),
    );
  expect(() => spark.conf.set("spark.sql.partitionOverwriteMode", "dynamic")).toThrow(
    /sources\.partitionOverwriteMode/,
  );
  expect(await rows()).toEqual(BOTH);
});

test("a key is not stored in a column's name", async () => {
  const { both, rows } = scene();
  const call = "aes_encrypt(p, 'hunter2hunter2ab')";
  const unnamed = both.selectExpr(`base64(${call})`);
  for (const attempt of [
    () => unnamed.write.option("header", true).csv(`${temporaryFolder()}/out`),
    () => unnamed.write.format("parquet").saveAsTable("t"),
    () => unnamed.write.option("delta.columnMapping.mode", "name").saveAsTable("t"),
  ]) {
    const error = await attempt().catch((thrown) => thrown);
    expect(error).toEqual(condition("SECRET_IN_COLUMN_NAME"));
    expect(error.message).not.toContain("hunter2");
  }
  await both.selectExpr(`${call} AS secret`).write.saveAsTable("t");
  expect(await rows()).toHaveLength(2);
});
