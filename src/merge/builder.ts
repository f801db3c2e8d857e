import { bindArguments, requireInteger } from "../column/index.js";
import type { MergeClause } from "../sql/commands/index.js";
import { type Assignments, assignmentsOf, type Condition, optionalCondition } from "./arguments.js";
import type { TableMerge } from "./merge.js";

type When = Condition | null | { readonly condition?: Condition | null };

/**
 * A MERGE, clause by clause. Each method returns a new builder. Within a kind of clause the first whose
 * condition is true applies, and only the last may go without one.
 */
export class DeltaMergeBuilder<Frame> {
  readonly #run: (request: TableMerge) => Promise<Frame>;
  readonly #request: TableMerge;

  /** @internal */
  constructor(run: (request: TableMerge) => Promise<Frame>, request: TableMerge) {
    this.#run = run;
    this.#request = request;
  }

  #with(changes: Partial<TableMerge>): DeltaMergeBuilder<Frame> {
    return new DeltaMergeBuilder(this.#run, { ...this.#request, ...changes });
  }

  #add(
    method: string,
    when: MergeClause["when"],
    action: MergeClause["action"],
    args: readonly unknown[],
    dict?: "set" | "values",
  ): DeltaMergeBuilder<Frame> {
    const given = bindArguments(method, dict ? ["condition", dict] : ["condition"], args, dict ? [dict] : []);
    const implied = action === "delete" ? [] : "all";
    const assignments = dict ? assignmentsOf(method, dict, given[dict]) : implied;
    const clause: MergeClause = { when, action, assignments, condition: optionalCondition(method, given) };
    return this.#with({ clauses: [...this.#request.clauses, clause] });
  }

  /**
   * Updates a target row that a source row matches.
   *
   * @example
   * builder.whenMatchedUpdate({ condition: "s.version > t.version", set: { status: "s.status" } });
   */
  whenMatchedUpdate(keywords: { condition?: Condition | null; set: Assignments }): DeltaMergeBuilder<Frame>;
  whenMatchedUpdate(condition: Condition | null, set: Assignments): DeltaMergeBuilder<Frame>;
  whenMatchedUpdate(...args: unknown[]): DeltaMergeBuilder<Frame> {
    return this.#add("whenMatchedUpdate", "matched", "update", args, "set");
  }

  /** Sets every column of a matched row to the source's column of that name. */
  whenMatchedUpdateAll(...args: [condition?: When]): DeltaMergeBuilder<Frame> {
    return this.#add("whenMatchedUpdateAll", "matched", "update", args);
  }

  /** Deletes a target row that a source row matches. */
  whenMatchedDelete(...args: [condition?: When]): DeltaMergeBuilder<Frame> {
    return this.#add("whenMatchedDelete", "matched", "delete", args);
  }

  /** Inserts a row for a source row that matches none. It sees only the source; columns left out get their default, or null. */
  whenNotMatchedInsert(keywords: {
    condition?: Condition | null;
    values: Assignments;
  }): DeltaMergeBuilder<Frame>;
  whenNotMatchedInsert(condition: Condition | null, values: Assignments): DeltaMergeBuilder<Frame>;
  whenNotMatchedInsert(...args: unknown[]): DeltaMergeBuilder<Frame> {
    return this.#add("whenNotMatchedInsert", "notMatched", "insert", args, "values");
  }

  /** Inserts a source row that matches none, matching columns by name. */
  whenNotMatchedInsertAll(...args: [condition?: When]): DeltaMergeBuilder<Frame> {
    return this.#add("whenNotMatchedInsertAll", "notMatched", "insert", args);
  }

  /** Updates a target row that no source row matches. It sees only the target. */
  whenNotMatchedBySourceUpdate(keywords: {
    condition?: Condition | null;
    set: Assignments;
  }): DeltaMergeBuilder<Frame>;
  whenNotMatchedBySourceUpdate(condition: Condition | null, set: Assignments): DeltaMergeBuilder<Frame>;
  whenNotMatchedBySourceUpdate(...args: unknown[]): DeltaMergeBuilder<Frame> {
    return this.#add("whenNotMatchedBySourceUpdate", "notMatchedBySource", "update", args, "set");
  }

  /** Deletes a target row that no source row matches. The condition sees only the target. */
  whenNotMatchedBySourceDelete(...args: [condition?: When]): DeltaMergeBuilder<Frame> {
    return this.#add("whenNotMatchedBySourceDelete", "notMatchedBySource", "delete", args);
  }

  /** Adds to the table the source's columns and fields that the clauses assign. */
  withSchemaEvolution(): DeltaMergeBuilder<Frame> {
    return this.#with({ evolveSchema: true });
  }

  /** Not in Delta Spark: leaves a row alone, uncounted and out of the change feed, where its update would change no value. */
  skipUnchanged(): DeltaMergeBuilder<Frame> {
    return this.#with({ skipUnchanged: true });
  }

  /** Not in Delta Spark: runs the MERGE again on the new version, up to this many times, if it loses a race. */
  retryOnConflict(retries = 10): DeltaMergeBuilder<Frame> {
    return this.#with({ retries: requireInteger("retries", retries) });
  }

  /** Not in Delta Spark: gives the counts that `execute` would, and writes nothing. */
  async dryRun(): Promise<Frame> {
    return this.#run({ ...this.#request, dryRun: true });
  }

  /** Commits the MERGE. Gives one row: num_affected_rows, num_updated_rows, num_deleted_rows and num_inserted_rows. */
  async execute(): Promise<Frame> {
    return this.#run(this.#request);
  }
}
