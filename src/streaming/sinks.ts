// Where batches go.
import type { RecordBatch } from "apache-arrow";
import type { Source } from "../engine/index.js";
import { AnalysisException } from "../errors/index.js";
import { showString } from "../frame/show.js";
import { attributesOf, build, type Relation } from "../plan/index.js";
import { findTable } from "../reader/tables.js";
import type { Options } from "../settings/options.js";
import type { Location } from "../storage/index.js";
import type { Struct } from "../types/index.js";
import type { Write } from "../writer/request.js";
import { saveToTable, type TableWrite } from "../writer/save.js";
import { writeDelta } from "../writer/write-delta.js";
import type { StreamHost } from "./host.js";

export interface Batch {
  readonly rows: Relation;
  readonly batchId: number;
  readonly queryId: string;
  /** A sink that throws this signal's reason ends the query with the batch not done. */
  readonly stopped: AbortSignal;
}

export interface Sink {
  readonly description: string;
  /** Called once the query has its checkpoint, before any batch. */
  prepare?(resumes: boolean): Promise<void>;
  write(batch: Batch): Promise<unknown>;
}

export type DeltaTarget = Pick<Write, "options" | "partitionBy" | "clusterBy">;

/** The commit carries the batch's id, so the table itself says whether a replayed batch is in it. */
function appending({ rows, batchId, queryId }: Batch, target: DeltaTarget): Write {
  return {
    ...target,
    data: rows,
    mode: "append",
    options: target.options.with([
      ["txnAppId", queryId],
      ["txnVersion", batchId],
    ]),
    operation: {
      name: "STREAMING UPDATE",
      parameters: { outputMode: "Append", queryId, epochId: `${batchId}` },
    },
  };
}

export function deltaSink(session: StreamHost, location: Location, target: DeltaTarget): Sink {
  return {
    description: `DeltaSink[${location.path}]`,
    write: (batch) => writeDelta(session, location, appending(batch, target)),
  };
}

/** As in Spark, the table exists from the start, so that another stream can read it. */
export function tableSink(
  session: StreamHost,
  name: readonly string[],
  schema: Struct,
  target: DeltaTarget,
): Sink {
  const place: Pick<TableWrite, "format" | "location"> = {
    format: "delta",
    location: target.options.get("path"),
  };
  return {
    description: `DeltaSink[${name.join(".")}]`,
    async prepare() {
      if (await findTable(session, name)) return;
      const data = build.localRows([], schema);
      await saveToTable(session, name, {
        ...target,
        ...place,
        data,
        mode: "append",
        operation: { name: "CREATE TABLE" },
      });
    },
    write: (batch) => saveToTable(session, name, { ...appending(batch, target), ...place, mustExist: true }),
  };
}

/** Keeps all rows, under a temporary view. */
export function memorySink(session: StreamHost, name: string, schema: Struct): Sink {
  let rows: readonly RecordBatch[] = [];
  const source: Source = {
    description: `memory ${name}`,
    open: async () => build.local(rows, schema),
    version: async () => `${rows.length}`,
  };
  return {
    description: "MemorySink",
    async prepare(resumes) {
      if (resumes) {
        throw new AnalysisException(
          "STREAMING_CHECKPOINT_MISMATCH",
          "The memory sink cannot go on from a checkpoint, because its earlier rows are gone. Leave checkpointLocation out.",
        );
      }
      session.views.set(name, { kind: "scan", source, output: attributesOf(schema) }, { replace: true });
    },
    write: (batch) =>
      session.act(async (action) => {
        const grown = [...rows];
        for await (const part of action.batches(batch.rows)) grown.push(part);
        rows = grown;
      }),
  };
}

export function consoleSink(session: StreamHost, options: Options): Sink {
  const rule = "-".repeat(43);
  const [numRows, truncate] = [Number(options.get("numRows") ?? 20), options.flag("truncate") ?? true];
  return {
    description: "ConsoleSink",
    async write({ rows, batchId }) {
      console.log(`${rule}\nBatch: ${batchId}\n${rule}`);
      console.log(await showString({ session, relation: rows }, { n: numRows, truncate }));
    },
  };
}
