import fs from "node:fs";
import { inspect } from "node:util";
import { applyChanges, DeltaTable } from "lakeframe";
import { createTestSession } from "lakeframe/testing";
import { onTestFinished } from "vitest";
import { sortedRows, temporaryFolder } from "../support/session.js";

export const EVENTS = "id int, value string, seq int, op string";

/** A session, and a job with these options that applies events to the table `target`. */
export function newJob(options = {}, config = {}) {
  const spark = createTestSession({ config });
  onTestFinished(() => spark.stop());
  const table = () => DeltaTable.forName(spark, "target");
  const defaults = {
    target: "target",
    keys: ["id"],
    sequenceBy: "seq",
    applyAsDeletes: "op = 'D'",
    exceptColumnList: ["op", "seq"],
    ...options,
  };
  return {
    spark,
    table,
    defaults,
    apply: (events: unknown[], { schema = EVENTS, ...more }: any = {}): Promise<any> =>
      applyChanges({ ...defaults, source: spark.createDataFrame(events, schema), ...more }),
    rows: () => sortedRows(spark.table("target")),
    version: async () => (await (await (await table()).history(1)).collect())[0].version,
    memoryFolder: async () => `${(await table()).location.path}/_lakeframe_cdc`,
  };
}

/** The files under a folder that hold this text, as it is or in a Parquet file's rows. */
export async function filesHolding(spark, folder: string, text: string) {
  const copy = `${temporaryFolder()}/copy.parquet`;
  const holding = [];
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const file = `${folder}/${name}`;
    if (!fs.statSync(file).isFile()) continue;
    let contents = fs.readFileSync(file, "latin1");
    if (name.endsWith(".parquet")) {
      fs.copyFileSync(file, copy);
      contents += inspect(await (await spark.read.parquet(copy)).collect(), {
        depth: null,
        maxArrayLength: null,
      });
    }
    if (contents.includes(text)) holding.push(name);
  }
  return holding;
}
