// The jobs that write a fixture of the stored formats, and that the tests then run again on a copy of it.
import fs from "node:fs";
import path from "node:path";
import { applyChanges, SparkSession } from "lakeframe";

/** Stands for the fixture's own folder in its JSON files, since a stream of files remembers whole paths. */
export const ROOT = "/FIXTURE";

export function replaceInJson(folder: string, from: string, to: string) {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const file = path.join(folder, name);
    if (name.endsWith(".json")) fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll(from, to));
  }
}

export function sessionAt(root: string) {
  return SparkSession.builder.config("spark.sql.warehouse.dir", `${root}/warehouse`).create();
}

async function drain(stream, checkpoint: string, table: string) {
  const writer = stream.writeStream.option("checkpointLocation", checkpoint).trigger({ availableNow: true });
  await (await writer.toTable(table)).awaitTermination();
}

export async function followOrders(spark, root: string) {
  const feed = await spark.readStream.option("readChangeFeed", true).table("dev.silver.orders");
  await drain(feed.selectExpr("id", "_change_type AS change"), `${root}/checkpoints/orders`, "order_log");
}

export async function followFolder(spark, root: string) {
  const files = await spark.readStream
    .format("cloudFiles")
    .option("cloudFiles.format", "csv")
    .option("cloudFiles.schemaLocation", `${root}/checkpoints/schema`)
    .option("cloudFiles.maxFilesPerTrigger", 200)
    .load(`${root}/landing`);
  await drain(files, `${root}/checkpoints/landing`, "arrivals");
}

export const FIRST_EVENTS = [
  [1, "Bern", 10, "U"],
  [1, "Rome", 30, "U"],
  [2, "Oslo", 10, "U"],
  [2, null, 30, "D"],
];

export function targetOf(scdType: number, folder?: string) {
  return folder ? `delta.\`${folder}/scd${scdType}\`` : `scd${scdType}`;
}

/** With a folder, the targets are paths in it rather than tables of the catalog. */
export async function applyEvents(spark, events: unknown[][], folder?: string) {
  for (const storedAsScdType of [1, 2] as const) {
    await applyChanges({
      target: targetOf(storedAsScdType, folder),
      source: spark.createDataFrame(events, "id int, city string, seq int, op string"),
      keys: ["id"],
      sequenceBy: "seq",
      applyAsDeletes: "op = 'D'",
      exceptColumnList: ["op", "seq"],
      storedAsScdType,
    });
  }
}

export function applyPeople(spark, events: unknown[][]) {
  return applyChanges({
    target: "people",
    source: spark.createDataFrame(events, "name string, home struct<city string>, seq int"),
    keys: ["name"],
    sequenceBy: "seq",
    exceptColumnList: ["seq"],
    ignoreNullUpdates: true,
  });
}
