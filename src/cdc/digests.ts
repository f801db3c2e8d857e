// A key can be personal data. Once it has no row, its text is replaced by a digest, by which its late events still find it.
import { createHash } from "node:crypto";
import * as F from "../column/functions/index.js";
import type { Column } from "../column/index.js";
import type { DataFrame } from "../api/data-frame.js";
import { findField } from "../writer/schema-merge.js";
import { column, RESERVED } from "./columns.js";
import type { Layout } from "./layout.js";

export class Digests {
  readonly #keys: readonly string[];
  readonly #texts: readonly string[];
  readonly #prefix: string;

  /** The target's id is the salt, so digests of two tables cannot be matched. */
  constructor(
    { keys, schema }: Layout,
    private readonly salt: string,
  ) {
    this.#keys = keys;
    this.#texts = keys.filter((name) => findField(schema, name)!.dataType.kind === "string");
    this.#prefix = `sha256:${createHash("sha256").update(salt).digest("hex").slice(0, 8)}:`;
  }

  get areUsed(): boolean {
    return this.#texts.length > 0;
  }

  #isDigest(): Column {
    return column(this.#texts[0]).startswith(this.#prefix);
  }

  #of(name: string): Column {
    if (!this.#texts.includes(name)) return column(name);
    return F.concat(F.lit(this.#prefix), F.sha2(F.concat(F.lit(this.salt), column(name)), 256));
  }

  /** The rows, with digests for their keys where the condition holds. */
  hide(rows: DataFrame, condition: Column = F.lit(true)): DataFrame {
    if (!this.areUsed) return rows;
    const hides = condition.and(F.not(this.#isDigest()));
    return rows.withColumns(
      new Map(this.#texts.map((name) => [name, F.when(hides, this.#of(name)).otherwise(column(name))])),
    );
  }

  /** Gives events back those of their keys that are among the keys of `known`. An inner join drops the other events. */
  reveal(events: DataFrame, known: DataFrame, how: "inner" | "left"): DataFrame {
    const [plain, digest] = ["plain", "digest"].map(
      (side) => (index: number) => `${RESERVED}${side}${index}`,
    );
    const keys = this.#keys;
    const pairs = known
      .filter(F.not(this.#isDigest()))
      .select(keys.map(column))
      .distinct()
      .select(
        keys.flatMap((name, index) => [
          column(name).alias(plain(index)),
          this.#of(name).alias(digest(index)),
        ]),
      );
    return events
      .join(pairs, F.and(...keys.map((name, index) => column(name).equalTo(column(digest(index))))), how)
      .withColumns(new Map(keys.map((name, index) => [name, F.coalesce(column(plain(index)), column(name))])))
      .select(events.columns.map(column));
  }
}
