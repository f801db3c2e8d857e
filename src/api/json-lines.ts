import { alias, bound, call } from "../plan/index.js";
import type { DataFrame } from "./data-frame.js";

/** A frame's rows as JSON text, which is what PySpark's `toJSON` gives as an RDD. */
export class JsonLines {
  readonly #frame: DataFrame;

  /** @internal */
  constructor(frame: DataFrame) {
    this.#frame = frame;
  }

  get #lines(): DataFrame {
    return this.#frame.project([
      alias(call("to_json", call("struct", ...this.#frame.relation.output.map(bound))), "value"),
    ]);
  }

  /** One text for each row, all in memory. */
  async collect(): Promise<string[]> {
    return (await this.#lines.collect()).map((row) => row.value);
  }

  /** The first `num` texts. */
  async take(num: number): Promise<string[]> {
    return new JsonLines(this.#frame.limit(num)).collect();
  }

  /** The first text, or null if there is no row. */
  async first(): Promise<string | null> {
    return (await this.take(1))[0] ?? null;
  }

  /** The number of rows. */
  count(): Promise<number> {
    return this.#frame.count();
  }

  /** The texts one by one, in bounded memory. */
  async *toLocalIterator(): AsyncIterableIterator<string> {
    for await (const row of this.#lines.toLocalIterator()) yield row.value;
  }
}
