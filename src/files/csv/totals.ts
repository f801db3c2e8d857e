// A spreadsheet's last row often holds its totals, which a sum over the file would count a second time.
import { showValue } from "../../errors/index.js";
import { CellSplitter } from "../../records/csv/index.js";
import type { LocalFile } from "../format.js";
import { readTail } from "../text/lines.js";
import { type Notices, showPath } from "../notices.js";
import type { CsvLayout } from "./records.js";

const LABEL = /^\s*((grand |sub)?total(s|e|es)?|sum(me|ma)?|gesamt(summe)?|totaal|итого|合計|合计):?\s*$/i;
const HAS_VALUE = /[\p{L}\p{N}]/u;

/** The row stays, because it may be data after all. */
export async function warnOfTotals(
  file: LocalFile,
  { encoding, dialect }: CsvLayout,
  notices: Notices,
): Promise<void> {
  const lines = (await readTail(file, encoding.name)).split(/[\r\n]/).filter((line) => HAS_VALUE.test(line));
  if (lines.length < 3) return;
  const splitter = new CellSplitter({ ...dialect, strayQuotes: "STOP_AT_DELIMITER" });
  const [label, ...rest] = splitter.split(lines.at(-1)!).filter(Boolean);
  if (!LABEL.test(label ?? "") || rest.length === 0 || rest.some((cell) => /\p{L}{4}/u.test(cell!))) return;
  notices.once(
    "TOTALS_ROW",
    "",
    `The last row of ${showPath(file)} starts with ${showValue(label)} and seems to hold totals. It is read as a row like the others: remove it, or filter it out.`,
  );
}
