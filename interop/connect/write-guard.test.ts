// Plain files written through a server destroy no table, warehouse, checkpoint or working folder.
import fs from "node:fs";
import { expect, test } from "vitest";
import { condition, newSession, temporaryFolder } from "../../tests/support/session.js";
import { remoteSession, rowsOf, uniqueName } from "./server.js";

const PROTECTED = condition("UNSUPPORTED_OVERWRITE.PROTECTED_PATH");
const overwrite = (spark, path) => spark.range(2).write.mode("overwrite").parquet(path);
const everything = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

async function lake() {
  const root = `${temporaryFolder()}/a [1] 100%`;
  const rows = newSession().range(1).selectExpr("id", "0 AS d");
  await rows.write.format("delta").partitionBy("d").save(`${root}/lake/bronze/sales/orders`);
  await rows.limit(0).write.format("delta").save(`${root}/near/empty`);
  fs.mkdirSync(`${root}/jobs/checkpoint/offsets`, { recursive: true });
  fs.writeFileSync(`${root}/jobs/checkpoint/offsets/0`, "v1");
  return root;
}

test("a folder that holds or lies in a table or a checkpoint is refused, however it is written to", async () => {
  const [spark, root] = [await remoteSession(), await lake()];
  const before = everything(root);
  const partition = `${root}/lake/bronze/sales/orders/d=0`;
  for (const path of [`${root}/lake`, `file://${root}/near/`, partition, `${root}/new/../jobs`])
    await expect(overwrite(spark, path), path).rejects.toEqual(PROTECTED);
  await expect(spark.range(1).write.mode("append").csv(partition)).rejects.toEqual(
    condition("INVALID_WRITE_PATH"),
  );
  await expect(spark.sql(`INSERT OVERWRITE DIRECTORY '${root}/lake' USING csv SELECT 1`)).rejects.toEqual(
    PROTECTED,
  );
  const external = spark.range(1).write.format("csv").mode("overwrite").option("path", `${root}/lake`);
  await expect(external.saveAsTable(uniqueName("t"))).rejects.toEqual(PROTECTED);
  expect(everything(root)).toEqual(before);
});

// Only the server that these tests start has a working folder that may be lost.
test.skipIf(process.env.CONNECT_TEST_ADDRESS)(
  "so are the server's working folder and its warehouse",
  async () => {
    const spark = await remoteSession();
    await expect(overwrite(spark, ".")).rejects.toThrow(/PROTECTED_PATH.*working folder/);
    await expect(overwrite(spark, "warehouse/some")).rejects.toThrow(/PROTECTED_PATH.*warehouse/);
  },
);

test("a folder beside a table is written and overwritten, but not from its own rows", async () => {
  const spark = await remoteSession();
  const path = `${await lake()}/lake/bronze/exports`;
  await spark.range(3).selectExpr("id", "id AS d").write.partitionBy("d").parquet(path);
  await overwrite(spark, path);
  const frame = await spark.read.parquet(path.replace(/[[\]]/g, "\\$&"));
  for (const rows of [frame, frame.filter("id > 0").cache()])
    await expect(rows.write.mode("overwrite").parquet(path)).rejects.toEqual(
      condition("UNSUPPORTED_OVERWRITE.PATH"),
    );
  frame.createTempView("exports");
  const copying = spark.sql(`INSERT OVERWRITE DIRECTORY '${path}' USING parquet SELECT * FROM exports`);
  await expect(copying).rejects.toThrow("UNSUPPORTED_OVERWRITE");
  expect(await rowsOf(frame.orderBy("id"))).toEqual([[0], [1]]);
});
