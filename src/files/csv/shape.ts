// Finds the separator and the header row in the first lines of a file.
import { type Cell, CellSplitter, type Dialect } from "../../records/csv/index.js";
import { quoteTracker } from "./records.js";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_ROWS = 200;
const MAX_TITLE_ROWS = 20;
/** A number, a date or a time, which a header rarely holds. */
const DATUM = /^\s*[+-]?\d[\d\s.,:/TZ+-]*$/;

interface Row {
  readonly cells: readonly Cell[];
  readonly text: string;
  /** From 0. */
  readonly line: number;
}

export interface Expectation {
  readonly header: boolean;
  /** The names of the user's schema. */
  readonly names: readonly string[] | undefined;
}

export interface Shape {
  readonly separator: string;
  /** The lines above the header, if any of them is a title. */
  readonly titleLines: number;
  /** From the header on, without empty rows. */
  readonly rows: readonly Row[];
}

function filled({ cells }: Row): string[] {
  return cells.filter((cell): cell is string => !!cell?.trim());
}

function rowsOf(lines: readonly string[], dialect: Dialect): Row[] {
  const splitter = new CellSplitter(dialect);
  const leavesOpen = quoteTracker(dialect);
  const rows: Row[] = [];
  for (let line = 0, end = 0; line < lines.length && rows.length < SAMPLE_ROWS; line = ++end) {
    if (dialect.comment && lines[line].startsWith(dialect.comment)) continue;
    while (end < lines.length - 1 && leavesOpen(lines[end], end > line)) end++;
    const text = lines.slice(line, end + 1).join("\n");
    const row = { cells: splitter.split(text), text, line };
    if (filled(row).length > 0) rows.push(row);
  }
  return rows;
}

function share(rows: readonly Row[], test: (row: Row) => boolean): number {
  return rows.length === 0 ? 1 : rows.filter(test).length / rows.length;
}

/** Whether the row is a header, and all above it are titles. Taking a row of data for one would lose rows. */
function headsTable(rows: readonly Row[], index: number, { names }: Expectation): boolean {
  const [above, row, below] = [rows.slice(0, index), rows[index], rows.slice(index + 1)];
  const labels = filled(row);
  const width = row.cells.length;
  if (labels.length < 2 || labels.length <= width / 2 || labels.every((label) => DATUM.test(label)))
    return false;
  if (above.some((title) => filled(title).length >= labels.length)) return false;
  if (labels.map((label) => label.trim().toLowerCase()).join() === names?.join().toLowerCase()) return true;
  const sparse = above.every((title) => filled(title).length <= Math.max(2, width / 2));
  if (!sparse || share(below, ({ cells }) => cells.length === width) < 0.8) return false;
  const holdsData = (column: number): boolean =>
    below.length > 0 && share(below, ({ cells }) => DATUM.test(cells[column] ?? "")) >= 0.8;
  if (row.cells.some((label, column) => label && !DATUM.test(label) && holdsData(column))) return true;
  // Over columns of text it takes more: a gap below the titles, or titles of one cell over a wide table.
  const apart = row.line > above.at(-1)!.line + 1;
  const lone = above.every((title) => filled(title).length === 1 && title.cells[0] !== null);
  const tidy = labels.every((label) => !DATUM.test(label) && label === label.trim());
  return tidy && (apart || (lone && width > 2 && below.length > 0));
}

function shapeOf(lines: readonly string[], dialect: Dialect, expectation: Expectation): Shape {
  const rows = rowsOf(lines, dialect);
  const candidates = expectation.header ? rows.slice(0, MAX_TITLE_ROWS) : [];
  const index = candidates.findIndex((_, at) => at > 0 && headsTable(rows, at, expectation));
  return {
    separator: dialect.separator,
    titleLines: index < 0 ? 0 : rows[index].line,
    rows: rows.slice(Math.max(index, 0)),
  };
}

/** How well the rows make a table: 0 for not at all, up to 1, and 1 more if it has the width of the schema. */
function fitOf({ rows: [first, ...rest] }: Shape, { header, names }: Expectation): number {
  const width = first?.cells.length ?? 0;
  const even = share(rest, ({ cells }) => cells.length === width);
  const divided = share(rest, ({ cells }) => cells.length > 1);
  if (width < 2 || (header ? divided < 0.5 : even < 0.9)) return 0;
  return (even + divided) / 2 + Number(width === names?.length);
}

function hasDecimalCommasOnly({ rows, separator }: Shape, { header }: Expectation): boolean {
  const cells = rows.slice(header ? 1 : 0).flatMap(filled);
  return (
    separator !== "|" &&
    cells.length > 0 &&
    cells.every((cell) => !cell.includes(",") || /^\D?[\d.\s]+,\d+\D{0,2}$/.test(cell))
  );
}

/** With `anySeparator`, another separator replaces the dialect's comma only where it plainly fits better. */
export function detectShape(
  lines: readonly string[],
  dialect: Dialect,
  expectation: Expectation,
  anySeparator: boolean,
): Shape {
  const own = shapeOf(lines, dialect, expectation);
  if (!anySeparator || expectation.names?.length === 1) return own;
  const ownFit = fitOf(own, expectation);
  const width = (shape: Shape): number => shape.rows[0]?.cells.length ?? 0;
  const [best] = SEPARATORS.slice(1)
    .map((separator) => shapeOf(lines, { ...dialect, separator }, expectation))
    .map((shape) => ({ shape, fit: fitOf(shape, expectation) }))
    .sort((a, b) => b.fit - a.fit || width(b.shape) - width(a.shape));
  if (best.fit === 0 || best.fit < ownFit) return own;
  if (best.fit === ownFit) return hasDecimalCommasOnly(best.shape, expectation) ? best.shape : own;
  const isPlainlyBetter = width(best.shape) >= width(own) || best.fit > 1 || ownFit < 0.75;
  return isPlainlyBetter ? best.shape : own;
}
