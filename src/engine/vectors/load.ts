// Hands Arrow batches to the engine, as a table.
import duckdb from "@duckdb/node-bindings";
import type { RecordBatch } from "apache-arrow";
import { engineType, joinSql, raw, sql } from "../../functions/index.js";
import { throwIfCancelled } from "../../settings/run-scope.js";
import type { DataType } from "../../types/index.js";
import { writeArrow } from "./arrow-vectors.js";
import type { Connection } from "../duckdb/connection.js";
import { logicalType } from "../duckdb/logical-type.js";

export type Batches = Iterable<RecordBatch> | AsyncIterable<RecordBatch>;

/** Fills a new table, whose columns are `o0`, `o1`... A temporary one ends with its connection. */
export async function loadTable(
  connection: Connection,
  { table, temporary }: { readonly table: string; readonly temporary: boolean },
  batches: Batches,
  types: readonly DataType[],
): Promise<void> {
  // A table needs a column, even for rows that have none.
  const columns = types.map((type, index) => sql`${raw(`o${index}`)} ${engineType(type)}`);
  await connection.run(
    sql`CREATE ${raw(temporary ? "TEMP " : "")}TABLE ${raw(table)} (${columns.length > 0 ? joinSql(columns) : raw("filler BOOLEAN")})`,
  );
  const appender = duckdb.appender_create_ext(connection.handle, temporary ? "temp" : null, "main", table);
  const chunk = duckdb.create_data_chunk(
    types.length > 0 ? types.map(logicalType) : [duckdb.create_logical_type(duckdb.Type.BOOLEAN)],
  );
  const size = duckdb.vector_size();
  try {
    for await (const { numRows, data } of batches) {
      if (temporary) throwIfCancelled();
      for (let start = 0; start < numRows; start += size) {
        const count = Math.min(size, numRows - start);
        duckdb.data_chunk_reset(chunk);
        duckdb.data_chunk_set_size(chunk, count);
        types.forEach((type, index) =>
          writeArrow(
            duckdb.data_chunk_get_vector(chunk, index),
            data.children[index].slice(start, count),
            type,
          ),
        );
        duckdb.append_data_chunk(appender, chunk);
      }
    }
  } finally {
    duckdb.appender_close_sync(appender);
  }
}
