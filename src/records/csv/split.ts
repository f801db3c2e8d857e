// Cuts a record into cells as Spark does, stray quotes included.
import { showValue, SparkException } from "../../errors/index.js";
import { type Dialect, trimCell } from "./dialect.js";

/** Null where nothing stood between two separators; `""` gives the empty string. */
export type Cell = string | null;

export class CellSplitter {
  /** Whether the last record ended inside quotes. */
  open = false;
  /** Whether the last record had a quote inside quotes that was not escaped. */
  stray = false;
  #text = "";
  #at = 0;

  constructor(readonly dialect: Dialect) {}

  split(text: string): Cell[] {
    const { separator, quote, trimStart, trimEnd } = this.dialect;
    this.#text = text;
    this.#at = 0;
    this.open = this.stray = false;
    const cells: Cell[] = [];
    while (this.#at <= text.length) {
      if (trimStart) this.#skipSpace();
      if (text[this.#at] === quote) cells.push(this.#quotedCell());
      else cells.push((trimEnd ? trimCell(this.#toSeparator(), false, true) : this.#toSeparator()) || null);
      this.#at += separator.length;
    }
    return cells;
  }

  #atCellEnd(): boolean {
    return this.#at >= this.#text.length || this.#text.startsWith(this.dialect.separator, this.#at);
  }

  #skipSpace(): void {
    const text = this.#text;
    while (text.charCodeAt(this.#at) <= 32 && text[this.#at] !== this.dialect.quote && !this.#atCellEnd())
      this.#at++;
  }

  #toSeparator(): string {
    const start = this.#at;
    const end = this.#text.indexOf(this.dialect.separator, start);
    this.#at = end < 0 ? this.#text.length : end;
    return this.#text.slice(start, this.#at);
  }

  /** Reads past the next quote that is not escaped, or to the end, where it leaves the record open. */
  #toQuote(): string {
    const { quote, escape, escapeOfEscape = quote } = this.dialect;
    const text = this.#text;
    let value = "";
    let start = this.#at;
    for (let at = start; at < text.length; at++) {
      const character = text[at];
      if (character !== quote && character !== escape && character !== escapeOfEscape) continue;
      const next = text[at + 1];
      if (
        (character === escape && next === quote) ||
        (character === this.dialect.escapeOfEscape && next === escape)
      ) {
        value += text.slice(start, at);
        start = ++at;
      } else if (character === quote) {
        this.#at = at + 1;
        return value + text.slice(start, at);
      } else if (next === undefined) {
        value += text.slice(start, at);
        start = text.length;
      }
    }
    this.open = true;
    this.#at = text.length;
    return value + text.slice(start);
  }

  #quotedCell(): Cell {
    const { quote, escape, strayQuotes, trimEnd } = this.dialect;
    const text = this.#text;
    if (++this.#at === text.length) {
      this.open = true;
      return quote;
    }
    for (let value = this.#toQuote(); ; value += this.#toQuote()) {
      for (; text[this.#at] === quote; this.#at++) {
        this.stray = true;
        value += quote;
      }
      const closed = this.#at;
      while (text.charCodeAt(this.#at) <= 32 && !this.#atCellEnd()) this.#at++;
      if (this.#atCellEnd()) return value;
      this.stray = true;
      if (strayQuotes === "RAISE_ERROR") throw this.#strayQuote();
      value += quote + text.slice(closed, ++this.#at);
      if (strayQuotes === "STOP_AT_CLOSING_QUOTE") continue;
      // Spark gives the opening quote back, unless an escape follows the stray one.
      const whole = (text[closed] === escape ? "" : quote) + value + this.#toSeparator();
      return strayQuotes === "SKIP_VALUE" ? null : trimCell(whole, false, trimEnd);
    }
  }

  #strayQuote(): SparkException {
    return new SparkException(
      "MALFORMED_CSV_RECORD",
      `A quote inside quotes is not escaped, near character ${this.#at} of ${showValue(this.#text)}.`,
    );
  }
}
