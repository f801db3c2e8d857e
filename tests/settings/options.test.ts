import { describe, expect, test } from "vitest";
import { capturedWarnings, folderWith } from "../support/files.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../support/session.js";

const BOTH = [
  [1, "a"],
  [2, "b"],
];

async function scene() {
  const spark = newSession();
  await spark.createDataFrame(BOTH, "id int, p string").write.partitionBy("p").saveAsTable("t");
  const newRow = spark.createDataFrame([[3, "a"]], "id int, p string");
  return { spark, newRow, rows: () => sortedRows(spark.table("t")) };
}

function proposal(meant: string) {
  return expect.objectContaining({
    condition: "UNKNOWN_OPTION",
    parameters: expect.objectContaining({ proposal: meant }),
  });
}

describe("a near miss of an option", () => {
  test("stops an overwrite, through every writer", async () => {
    const { newRow, rows } = await scene();
    for (const [key, meant] of [
      ["replace_where", "replaceWhere"],
      ["replaceWher", "replaceWhere"],
      ["repalceWhere", "replaceWhere"],
      ["replaceWhere ", "replaceWhere"],
      ["predicate", "replaceWhere"],
      ["delta.replaceWhere", "replaceWhere"],
      ["partitionOverwrite", "partitionOverwriteMode"],
      ["overwriteMode", "partitionOverwriteMode"],
      ["spark.sql.sources.partitionOverwriteMode", "partitionOverwriteMode"],
      ["txnAppID_", "txnAppId"],
    ]) {
      const write = () => newRow.write.mode("overwrite").option(key, "p = 'a'");
      for (const attempt of [
        () => write().saveAsTable("t"),
        () => write().insertInto("t"),
        () => write().parquet(temporaryFolder()),
        () => newRow.write.saveAsTable("t", { mode: "overwrite", format: "delta", [key]: "p = 'a'" }),
        () => newRow.writeTo("t").option(key, "p = 'a'").createOrReplace(),
      ])
        await expect(attempt(), key).rejects.toEqual(proposal(meant));
    }
    expect(await rows()).toEqual(BOTH);
  });

  test("stops a read", async () => {
    const { spark } = await scene();
    for (const [key, meant] of [
      ["versionAsOff", "versionAsOf"],
      ["asOfVersion", "versionAsOf"],
      ["version", "versionAsOf"],
      ["startVersion", "startingVersion"],
      ["readChangeDataFeed", "readChangeFeed"],
    ])
      await expect(spark.read.option(key, 0).table("t"), key).rejects.toEqual(proposal(meant));
    const folder = folderWith({ "a.csv": "1;2\n" });
    await expect(spark.read.csv(folder, { delimeter: ";" })).rejects.toEqual(proposal("delimiter"));
  });

  test("stops a stream", async () => {
    const { spark } = await scene();
    await expect(spark.readStream.option("skipChangeCommit", true).table("t")).rejects.toEqual(
      proposal("skipChangeCommits"),
    );
    const files = spark.readStream.format("cloudFiles").option("cloudFiles.schemaLocaton", temporaryFolder());
    await expect(files.load(temporaryFolder())).rejects.toEqual(proposal("cloudFiles.schemaLocation"));
    const stream = await spark.readStream.table("t");
    const write = () => stream.writeStream.option("checkpointLocaton", temporaryFolder());
    const refusal = proposal("checkpointLocation");
    await expect(write().toTable("u")).rejects.toEqual(refusal);
    await expect(
      write()
        .foreachBatch(() => {})
        .start(),
    ).rejects.toEqual(refusal);
    await expect(async () => {
      for await (const batch of write()) return batch;
    }).rejects.toEqual(refusal);
  });
});

describe("an option without a value", () => {
  test.each([undefined, null, "", " "])("does not widen an overwrite: %j", async (value) => {
    const { newRow, rows } = await scene();
    for (const key of ["replaceWhere", "partitionOverwriteMode"])
      for (const attempt of [
        () => newRow.write.mode("overwrite").option(key, value).saveAsTable("t"),
        () => newRow.write.options({ [key]: value }).insertInto("t", true),
        () => newRow.write.saveAsTable("t", { mode: "overwrite", [key]: value }),
        () => newRow.writeTo("t").option(key, value).createOrReplace(),
      ])
        await expect(attempt(), key).rejects.toEqual(condition("CANNOT_BE_NONE"));
    expect(await rows()).toEqual(BOTH);
  });

  test("does not turn an idempotent write into a plain one", async () => {
    const { newRow } = await scene();
    const write = newRow.write.saveAsTable("t", {
      mode: "append",
      txnAppId: undefined,
      txnVersion: undefined,
    });
    await expect(write).rejects.toEqual(condition("CANNOT_BE_NONE"));
  });

  test("passes where nothing depends on it", async () => {
    const { newRow, rows } = await scene();
    await newRow.write.saveAsTable("t", { mode: "append", replaceWhere: undefined });
    await newRow.write.saveAsTable("t", {
      mode: "overwrite",
      replaceWhere: "p = 'a'",
      partitionOverwriteMode: undefined,
    });
    expect(await rows()).toEqual([
      [2, "b"],
      [3, "a"],
    ]);
  });
});

test("a replace refuses to be narrowed to some partitions, since it would take them all", async () => {
  const { newRow, rows } = await scene();
  const writer = () => newRow.writeTo("t").partitionedBy("p").option("partitionOverwriteMode", "dynamic");
  await expect(writer().createOrReplace()).rejects.toThrow("overwritePartitions()");
  await expect(writer().replace()).rejects.toThrow("overwritePartitions()");
  expect(await rows()).toEqual(BOTH);
});

test("a foreign option gets a warning, and one that tunes a cluster none", async () => {
  const { spark, newRow, rows } = await scene();
  const warnings = capturedWarnings();
  await newRow.write.saveAsTable("t", {
    mode: "append",
    optimizeWrite: true,
    header: true,
    "delta.autoOptimize.optimizeWrite": true,
    batchsize: 100,
  });
  await spark.readStream.option("checkpointLocation", "elsewhere").table("t");
  expect(warnings).toEqual([
    expect.stringContaining("'batchsize'"),
    expect.stringContaining("readStream has no option 'checkpointLocation'"),
  ]);
  expect(await rows()).toHaveLength(3);
});
