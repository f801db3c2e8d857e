import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { newSession, sortedRows, temporaryFolder } from "../support/session.js";

/** A session, a table `source` of one column, and ways to fill and follow it. */
export async function withSource(properties = "") {
  const spark = newSession();
  const folder = temporaryFolder();
  const path = `${folder}/source`;
  await spark.sql(
    `CREATE TABLE source (id INT) LOCATION '${path}' ${properties && `TBLPROPERTIES (${properties})`}`,
  );
  const append = (...ids) => spark.sql(`INSERT INTO source VALUES ${ids.map((id) => `(${id})`).join()}`);
  const stream = (options = {}) => spark.readStream.options(options).table("source");
  return { spark, folder, path, append, stream, checkpoint: `${folder}/checkpoint` };
}

/** A session, a landing folder, and ways to fill and follow it. */
export function withFolder(settings = {}) {
  const [spark, folder, checkpoint] = [newSession(settings), temporaryFolder(), temporaryFolder()];
  let seconds = 1000;
  const arrive = (name, text, modified = ++seconds) => {
    fs.mkdirSync(path.dirname(`${folder}/${name}`), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, text);
    fs.utimesSync(`${folder}/${name}`, modified, modified);
  };
  const csv = (options = {}) => spark.readStream.schema("id int").options(options).csv(folder);
  const cloud = (format, options = {}) =>
    spark.readStream
      .format("cloudFiles")
      .options({ "cloudFiles.format": format, "cloudFiles.schemaLocation": checkpoint, ...options })
      .load(folder);
  return { spark, folder, checkpoint, arrive, csv, cloud };
}

/** Runs a writer until its sources have nothing more. */
export async function finish(writer, start = (ready) => ready.start()) {
  const query = await start(writer.trigger({ availableNow: true }));
  await query.awaitTermination();
  return query;
}

/** The rows of each batch that a stream has now. They are added to `batches`, which outlives a failure. */
export async function drain(stream, checkpoint?, batches: any[] = []) {
  await finish(
    (await stream).writeStream
      .option("checkpointLocation", checkpoint)
      .foreachBatch(async (batch) => batches.push(await sortedRows(batch))),
  );
  return batches;
}

/** Matches the failure of a query by its cause. */
export function failure(condition: string, advice = /./) {
  return expect.objectContaining({
    condition: "STREAM_FAILED",
    cause: expect.objectContaining({ condition, message: expect.stringMatching(advice) }),
  });
}
