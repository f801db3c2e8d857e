import { joinSql, sql } from "../../functions/index.js";
import { T } from "../../types/index.js";
import { asBuffer } from "../../values/index.js";
import type { Action } from "../action.js";
import { escapeGlob } from "./scan.js";

/** One node of a Parquet schema, in the format's own terms. */
export interface ParquetElement {
  readonly name: string;
  readonly physical?: string;
  readonly converted?: string;
  /** Such as `TimestampType(isAdjustedToUTC=1, ...)`. */
  readonly logical?: string;
  readonly repeated: boolean;
  readonly childCount: number;
  readonly precision: number;
  readonly scale: number;
}

export interface ParquetFooter {
  /** Depth first, from the root. */
  readonly elements: ParquetElement[];
  readonly metadata: Map<string, string>;
}

const ELEMENT_COLUMNS = [...Array.from({ length: 6 }, () => T.string), T.long, T.long, T.long].map(
  (type) => ({ type }),
);
const METADATA_COLUMNS = [T.string, T.binary, T.binary].map((type) => ({ type }));

/** The footers of local files, by path. */
export async function readParquetFooters(
  action: Action,
  files: readonly string[],
): Promise<Map<string, ParquetFooter>> {
  const footers = new Map<string, ParquetFooter>(
    files.map((file) => [file, { elements: [], metadata: new Map() }]),
  );
  const list = sql`[${joinSql([...footers.keys()].map(escapeGlob))}]`;
  const elements = await action.resultRows(
    sql`SELECT file_name, name, type, converted_type, logical_type, repetition_type, num_children::BIGINT, precision::BIGINT, scale::BIGINT FROM parquet_schema(${list}) ORDER BY column_id`,
    ELEMENT_COLUMNS,
  );
  for (const row of elements) {
    const [file, name, physical, converted, logical, repetition] = row.map(
      (text) => text ?? undefined,
    ) as string[];
    const [childCount, precision, scale] = row.slice(6).map(Number);
    const repeated = repetition === "REPEATED";
    footers
      .get(file)!
      .elements.push({ name, physical, converted, logical, repeated, childCount, precision, scale });
  }
  const pairs = await action.resultRows(
    sql`SELECT file_name, key, value FROM parquet_kv_metadata(${list})`,
    METADATA_COLUMNS,
  );
  for (const [file, ...pair] of pairs) {
    const [key, value] = pair.map((bytes) => (bytes ? asBuffer(bytes as Uint8Array).toString() : ""));
    footers.get(file as string)!.metadata.set(key, value);
  }
  return footers;
}
