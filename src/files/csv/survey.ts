// Goes through a file once, to learn whether the engine can scan it and which columns need JavaScript even so.
import { isIntegral, isNumeric, type Struct } from "../../types/index.js";
import { cellFault, type CellReader, cellText } from "../../records/csv/index.js";
import type { Fault } from "../../records/common/index.js";
import { UTF8 } from "../text/encoding.js";
import type { LocalFile, ReadContext } from "../format.js";
import type { TextRecord } from "../text/lines.js";
import { ANY_TEXT, type CellPattern, plainRecords } from "./plain.js";
import { cellsReader, type CsvLayout, isDataRecord, rawRecords } from "./records.js";
import { isPointOrThousands, POINT_OR_THOUSANDS } from "./spellings.js";

export interface ColumnPlan {
  readonly plain: CellPattern;
  readonly read: CellReader;
}

/** The records that are malformed in the same columns. */
export interface FaultTally {
  readonly faults: ReadonlyMap<number, Fault>;
  readonly first: TextRecord;
  count: number;
}

export interface Survey {
  /** The columns with values that are not plain. */
  readonly irregular: Set<number>;
  readonly tallies: Map<string, FaultTally>;
}

function engineReads({ name }: LocalFile, { encoding, lineSep, skippedLines }: CsvLayout): boolean {
  const evenLineEnds = encoding.lineEnds?.size === 1 && !encoding.lineEnds.has("\r");
  const plainText = encoding.name === UTF8 && !encoding.damaged && !name.endsWith(".deflate");
  return plainText && lineSep === undefined && skippedLines === 0 && evenLineEnds;
}

/** Undefined unless every record is soundly quoted and has a cell for each column. */
export async function surveyFile(
  file: LocalFile,
  layout: CsvLayout,
  table: Struct,
  columns: readonly ColumnPlan[],
  context: ReadContext,
): Promise<Survey | undefined> {
  // The engine would give a comment as a row, and joined lines hide them.
  if (!engineReads(file, layout) || (layout.multiLine && layout.dialect.comment)) return undefined;
  // The engine may read 1.250 only once its column has been looked at.
  const doubted = table.fields.map(({ dataType }) =>
    context.asMeant && layout.doubtsPoints && isNumeric(dataType) && !isIntegral(dataType)
      ? POINT_OR_THOUSANDS
      : undefined,
  );
  const isPlain = plainRecords(
    columns.map(({ plain }) => plain),
    layout.dialect,
    context,
    doubted,
  );
  const isSound = plainRecords(
    columns.map(() => ANY_TEXT),
    layout.dialect,
    context,
  );
  const checked = columns.flatMap(({ plain, read }, ordinal) =>
    plain === ANY_TEXT ? [] : [{ ordinal, read, pattern: new RegExp(`^(?:${plain ?? "(?!)"})$`) }],
  );
  const split = cellsReader(layout);
  const textOf = cellText(context.options);
  const survey: Survey = { irregular: new Set(), tallies: new Map() };

  const inspect = (record: TextRecord): void => {
    const cells = split(record.text);
    let faults: Map<number, Fault> | undefined;
    for (const { ordinal, read, pattern } of checked) {
      const text = textOf(cells[ordinal]);
      if (text === null || (pattern.test(text) && !(doubted[ordinal] && isPointOrThousands(text)))) continue;
      survey.irregular.add(ordinal);
      if (read(cells[ordinal]) === undefined)
        (faults ??= new Map()).set(ordinal, cellFault(cells[ordinal], table, ordinal));
    }
    if (!faults) return;
    const key = [...faults.keys()].join();
    if (!survey.tallies.has(key)) survey.tallies.set(key, { faults, first: record, count: 0 });
    survey.tallies.get(key)!.count++;
  };

  for await (const records of rawRecords(file, layout)) {
    for (const record of records) {
      const { text, line } = record;
      // The engine skips an empty line, unless it could be the null of a single column.
      if (text === "" && line > 1 && columns.length > 1) continue;
      if (!isDataRecord(record, layout)) return undefined;
      const isHeader = line === 1 && layout.header;
      if (!isHeader && isPlain(text)) continue;
      if (!isSound(text)) return undefined;
      if (!isHeader) inspect(record);
    }
  }
  return survey;
}
