// Rows that outlive the action that computed them: a table of the engine, in memory or spilled to disk.

import { raw, sql } from "../functions/index.js";
import type { Attribute, Relation, Stored } from "../plan/index.js";
import type { Action } from "./action.js";
import { Connection } from "./duckdb/connection.js";
import { stored } from "./stored.js";

let lastTable = 0;

/** A table that cannot be dropped only holds its memory for longer. */
function dropLater(table: string): void {
  Connection.use((connection) => connection.run(sql`DROP TABLE IF EXISTS ${raw(table)}`)).catch(
    () => undefined,
  );
}

const unreachable = new FinalizationRegistry(dropLater);

/** Its table goes when its maker and every action that read it have let go, or when nothing refers to it. */
export class KeptRows {
  readonly #table = `kept${++lastTable}`;
  #holders = 1;

  async fill(relation: Relation, action: Action): Promise<void> {
    await action.execute(sql`CREATE TABLE ${raw(this.#table)} AS ${await action.compile(relation)}`);
    unreachable.register(this, this.#table);
  }

  /** Keeps the rows until the action ends. */
  holdFor(action: Action): void {
    this.#holders++;
    action.onClose(() => this.release());
  }

  release(): void {
    if (--this.#holders === 0) dropLater(this.#table);
  }

  as(output: readonly Attribute[]): Stored {
    return stored(this.#table, output);
  }
}
