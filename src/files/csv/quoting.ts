// Finds how a file escapes quotes, and whether its cells hold line breaks. Either may first show on its last line.
import { CellSplitter, type Dialect, escapeRegExp } from "../../records/csv/index.js";
import type { TextRecord } from "../text/lines.js";

/** An escape that has this many more faults than the other is not tried further. */
const DECISIVE_LEAD = 100;
const MAX_MATCHED_LENGTH = 100_000;

/** Reads the lines under one escape character, and counts what speaks against it. */
class Trial {
  faults = 0;
  soundJoins = 0;
  brokenJoins = 0;
  open = false;
  readonly #splitter: CellSplitter;

  constructor(
    readonly dialect: Dialect,
    private readonly joins: boolean,
  ) {
    this.#splitter = new CellSplitter({ ...dialect, strayQuotes: "STOP_AT_DELIMITER" });
  }

  read(line: string): void {
    const splitter = this.#splitter;
    splitter.split(this.open ? this.dialect.quote + line : line);
    if (splitter.stray || (splitter.open && !this.joins)) this.faults++;
    if (this.open && splitter.stray) this.brokenJoins++;
    else if (this.open && !splitter.open) this.soundJoins++;
    this.open = splitter.open && this.joins;
  }

  get demerit(): number {
    return this.faults + Number(this.open);
  }
}

export function withDoubledQuotes(dialect: Dialect): Dialect {
  return { ...dialect, escape: dialect.quote, escapeOfEscape: undefined };
}

export async function detectQuoting(
  batches: AsyncIterable<readonly TextRecord[]>,
  dialect: Dialect,
  may: { readonly double: boolean; readonly join: boolean; readonly skipLines: number },
): Promise<{ doubled: boolean; spansLines: boolean }> {
  const own = new Trial(dialect, may.join);
  let trials = may.double ? [own, new Trial(withDoubledQuotes(dialect), may.join)] : [own];
  const [quote, escape, separator] = [dialect.quote, dialect.escape, dialect.separator[0]].map(escapeRegExp);
  const cell = `(?:${quote}[^${quote}${escape}]*${quote}|[^${quote}${separator}]*)`;
  const simple = new RegExp(`^${cell}(?:${separator}${cell})*$`);
  for await (const lines of batches) {
    for (const { text, line } of lines) {
      if (line <= may.skipLines || !text.includes(dialect.quote)) continue;
      // A line that every escape reads alike tells nothing.
      const telling = text.length > MAX_MATCHED_LENGTH || !simple.test(text);
      const comment = dialect.comment !== undefined && text.startsWith(dialect.comment);
      for (const trial of trials) if (trial.open || (telling && !comment)) trial.read(text);
    }
    const least = Math.min(...trials.map(({ faults }) => faults));
    trials = trials.filter(({ faults }) => faults < least + DECISIVE_LEAD);
  }
  const [best] = trials.sort((a, b) => a.demerit - b.demerit);
  return { doubled: best !== own, spansLines: best.soundJoins > 0 && best.brokenJoins === 0 && !best.open };
}
