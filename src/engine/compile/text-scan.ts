import {
  asType,
  engineType,
  joinSql,
  name,
  quotedName,
  raw,
  type Runtime,
  type Sql,
  sql,
  typedSql,
} from "../../functions/index.js";
import type { Csv, JsonLines } from "../../plan/index.js";
import { type DataType, T, transformType } from "../../types/index.js";
import { escapeGlob, perFile } from "../parquet/scan.js";
import type { Select } from "./select.js";
import { fromStored, storedType } from "./stored-names.js";

/** The engine's default takes 32 MB for each thread. */
const CSV_BUFFER_BYTES = 2 ** 23;

/** A float is read as a double first, as JavaScript must, so that both round alike. */
function parsedType(type: DataType): DataType {
  return transformType(type, (part) => (part.kind === "float" ? T.double : part));
}

function fileList(files: readonly string[]): Sql {
  return sql`[${joinSql(files.map(escapeGlob))}], hive_partitioning = false`;
}

export function compileCsvScan({ files, form, columns, output }: Csv, runtime: Runtime): Select {
  const types = new Array<DataType>(form.width).fill(T.string);
  const selected = output.map(({ id, type }, index): [number, Sql] => {
    const source = columns[index];
    if (source.from === "file") return [id, perFile(source.values, type)];
    const cell = name(`p${source.position}`);
    if (!source.irregular) {
      types[source.position] = parsedType(type);
      return [id, type.kind === "float" ? asType(cell, type) : cell];
    }
    const { plain, read } = source.irregular;
    const scripted = runtime.script([typedSql(cell, T.string)], type, read);
    if (plain === undefined) return [id, scripted];
    const parsed = asType(asType(cell, parsedType(type)), type);
    return [id, sql`CASE WHEN regexp_full_match(${cell}, ${plain}) THEN ${parsed} ELSE ${scripted} END`];
  });
  const options = [
    sql`columns = {${joinSql(types.map((type, position) => sql`${raw(`p${position}`)}: ${engineType(type).text}`))}}`,
    sql`delim = ${form.separator}, quote = ${form.quote}, escape = ${form.escape}, header = ${form.header}`,
    sql`nullstr = [${joinSql([...new Set(["", form.nullValue])])}], buffer_size = ${CSV_BUFFER_BYTES}`,
    // A thread cannot tell whether its part starts inside quotes.
    sql`auto_detect = false, strict_mode = true, parallel = ${!form.multiLine}`,
  ];
  return { from: sql`read_csv(${fileList(files)}, ${joinSql(options)})`, columns: new Map(selected) };
}

export function compileJsonScan({ files, columns, output }: JsonLines): Select {
  const fields: Sql[] = [];
  const selected = output.map(({ id, type }, index): [number, Sql] => {
    const source = columns[index];
    if (source.from === "file") return [id, perFile(source.values, type)];
    const { column } = source;
    fields.push(sql`${quotedName(column.name)} ${storedType(parsedType(type), column)}`);
    return [
      id,
      asType(fromStored(sql`struct_extract(line, ${column.name})`, parsedType(type), column), type),
    ];
  });
  const line = fields.length > 0 ? sql`STRUCT(${joinSql(fields)})`.text : "JSON";
  const options = sql`format = 'newline_delimited', records = false, columns = {line: ${line}}`;
  return { from: sql`read_json(${fileList(files)}, ${options})`, columns: new Map(selected) };
}
