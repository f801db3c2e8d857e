import { requireString, spread, textExpression } from "../column/index.js";
import type { DataFrame } from "./data-frame.js";
import type { Expression } from "../plan/index.js";
import type { SessionState } from "./state.js";
import { parseTableName } from "../sql/index.js";
import type { TableHandle } from "../table/handle.js";

/** Rewrites a table's files for quicker reads. The rows stay as they are, and the change feed shows nothing. */
export class DeltaOptimizeBuilder {
  readonly #session: SessionState;
  readonly #table: TableHandle;
  readonly #conditions: Expression[] = [];

  /** @internal */
  constructor(session: SessionState, table: TableHandle) {
    this.#session = session;
    this.#table = table;
  }

  /** Keeps to the partitions that meet this SQL condition. */
  where(partitionFilter: string): this {
    this.#conditions.push(textExpression(requireString("partitionFilter", partitionFilter)));
    return this;
  }

  /** Packs small files into large ones. A clustered table's rows are also ordered by its clustering columns. */
  executeCompaction(): Promise<DataFrame> {
    return this.executeZOrderBy();
  }

  /** Rewrites each partition so that rows which are close in these columns lie together. */
  async executeZOrderBy(...cols: (string | readonly string[])[]): Promise<DataFrame> {
    const zOrderBy = spread(cols).map((name) => parseTableName(requireString("cols", name)));
    const request = { conditions: [...this.#conditions], zOrderBy };
    return this.#session.frame(await this.#table.optimize(request));
  }
}
