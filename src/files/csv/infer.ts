// The schema of CSV files: names from the first record, and with inferSchema types from all the others.
import { limitExceeded } from "../../errors/index.js";
import { type DataType, type Struct, T } from "../../types/index.js";
import { CsvInference, headerNames } from "../../values/csv/index.js";
import type { LocalFile, ReadContext } from "../format.js";
import { readSample } from "../lines.js";
import { largestFirst } from "../local-files.js";
import { inFile, showPath } from "../notices.js";
import { byName, byPosition, mayMatchNames, type Placement } from "./header.js";
import { plainCell, plainRecords } from "./plain.js";
import {
  chooseReading,
  ColumnReadings,
  describeAmbiguity,
  noteSpelling,
  observeColumns,
} from "./readings.js";
import { cellsReader, type CsvLayout, dataRecords, firstRecord, headerCells } from "./records.js";
import { spellingsFor } from "./spellings.js";

const DEFAULT_MAX_COLUMNS = 20_480;

type LayoutOf = (file: LocalFile) => Promise<CsvLayout>;

interface FileTypes {
  readonly file: LocalFile;
  readonly types: readonly DataType[];
  /** For the columns that Spark may misread. */
  readonly readings: readonly (ColumnReadings | undefined)[];
}

class TypeFinder {
  readonly #inference: CsvInference;
  /** For text that a spelling has made plain, to which the user's locale no longer applies. */
  readonly #plainInference: CsvInference;

  constructor(
    private readonly names: readonly string[],
    private readonly headerText: string,
    private readonly context: ReadContext,
  ) {
    this.#inference = new CsvInference(context.options, context.settings);
    const plain = context.options.with([["locale", null]]);
    this.#plainInference = new CsvInference(plain, context.settings);
  }

  async #sparkTypes(file: LocalFile, layout: CsvLayout, own: Struct): Promise<DataType[]> {
    const { context } = this;
    const split = cellsReader(layout);
    // Spark drops the lines that equal the chosen header, so another file's own header can count as data.
    const byText = layout.header && !layout.multiLine && !context.detect;
    const types: DataType[] = own.fields.map(() => T.void);
    let addsNothing: ((text: string) => boolean) | undefined;
    for await (const records of dataRecords(file, { ...layout, header: layout.header && !byText })) {
      for (const { text } of records) {
        if (addsNothing?.(text) || (layout.header && !layout.multiLine && text === this.headerText)) continue;
        const cells = split(text);
        types.forEach((type, index) => (types[index] = this.#inference.widen(type, cells[index] ?? null)));
      }
      const patterns = types.map((type) => (type.kind === "decimal" ? undefined : plainCell(type, context)));
      addsNothing = plainRecords(patterns, layout.dialect, context);
    }
    return types;
  }

  async typesOf(file: LocalFile, layout: CsvLayout, { own, positions }: Placement): Promise<FileTypes> {
    const { context } = this;
    const types = await this.#sparkTypes(file, layout, own);
    const doubted = ({ kind }: DataType): boolean =>
      kind === "string" || (kind === "double" && layout.decimalMark === ",");
    const columns = [...types.keys()].filter((index) => context.detect && doubted(types[index]));

    const readings = new Map(
      columns.map((index) => [
        index,
        new ColumnReadings(
          spellingsFor(types[index], context.options),
          this.#plainInference,
          layout.decimalMark,
        ),
      ]),
    );
    await observeColumns(file, layout, readings, context);
    return {
      file,
      types: positions.map((position) => types[position] ?? T.void),
      readings: positions.map((position) => readings.get(position)),
    };
  }

  columnType(index: number, files: readonly FileTypes[]): DataType {
    const name = this.names[index];
    const all = files.flatMap(({ readings }) => readings[index] ?? []);
    const chosen = files.map(({ readings }) => readings[index] && chooseReading(readings[index], all));
    const type = files
      .map(({ types }, at) => chosen[at]?.type ?? types[index])
      .reduce((a, b) => this.#inference.merge(a, b), T.void);
    files.forEach(({ file, readings }, at) => {
      const column = readings[index];
      if (chosen[at] && type.kind !== "string") noteSpelling(file, name, type, chosen[at], this.context);
      if (chosen[at] || !column?.found.length) return;
      const message = `In ${showPath(file)}, ${describeAmbiguity(name, column)} Until then it is a string.`;
      this.context.notices.once("AMBIGUOUS_COLUMN", name, message);
    });
    return type.kind === "void" ? T.string : type;
  }
}

/** The names in each file's header, where they may differ from `known`, the text of another's. */
async function otherHeaders(
  files: readonly LocalFile[],
  known: { readonly text: string; readonly encoding: string },
  layoutOf: LayoutOf,
  { options, settings }: ReadContext,
): Promise<Map<LocalFile, string[]>> {
  const headers = new Map<LocalFile, string[]>();
  for (const file of files) {
    // A layout costs a pass over the whole file, which a filter on its partition may spare.
    const { text } = await readSample(file, known.encoding);
    if (text.split(/[\r\n]/, 1)[0] === known.text) continue;
    const layout = await layoutOf(file);
    const first = await firstRecord(file, layout);
    if (first) headers.set(file, headerNames(headerCells(first, layout), options, settings));
  }
  return headers;
}

export async function inferCsvSchema(
  files: readonly LocalFile[],
  layoutOf: LayoutOf,
  context: ReadContext,
): Promise<Struct | undefined> {
  const { options, settings } = context;
  for (const file of largestFirst(files)) {
    const layout = await layoutOf(file);
    const first = await firstRecord(file, layout);
    if (!first) continue;
    const cells = headerCells(first, layout);
    const maxColumns = Number(options.get("maxColumns") ?? DEFAULT_MAX_COLUMNS);
    if (cells.length > maxColumns)
      throw inFile(
        file,
        limitExceeded(
          "The number of columns",
          maxColumns,
          "Check the separator, or raise the option maxColumns.",
        ),
      );
    const own = headerNames(layout.header ? cells : cells.map(() => null), options, settings);
    const matched = layout.header && mayMatchNames(context);
    const known = { text: first.text, encoding: layout.encoding.name };
    const others = matched ? files.filter((other) => other !== file) : [];
    const headers = await otherHeaders(others, known, layoutOf, context);
    const keyOf = (name: string): string => settings.nameKey(name);
    const names = [...own];
    const keys = new Set(own.map(keyOf));
    for (const name of [...headers.values()].flat()) {
      if (!keys.has(keyOf(name))) names.push(name);
      keys.add(keyOf(name));
    }
    const strings = T.struct(names.map((name) => T.field(name, T.string)));
    if (!options.flag("inferSchema")) return strings;
    const finder = new TypeFinder(names, first.text, context);
    const found: FileTypes[] = [];
    for (const other of files) {
      const placement = matched ? byName(headers.get(other) ?? own, strings, keyOf) : byPosition(strings);
      found.push(await finder.typesOf(other, await layoutOf(other), placement));
    }
    return T.struct(names.map((name, index) => T.field(name, finder.columnType(index, found))));
  }
  return files.length > 0 ? T.struct([]) : undefined;
}
