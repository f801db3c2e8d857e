// What the operations of this folder see of a DataFrame.
import type { RecordBatch } from "apache-arrow";
import type { Environment } from "../analyzer/index.js";
import type { Expression, Plan, Relation } from "../plan/index.js";
import type { Settings } from "../settings/settings.js";
import type { Value } from "../values/index.js";

/** The part of a back end that runs queries. */
export interface Queries {
  /** With `streaming` it stays only a little ahead of the reader. Leaving the loop early ends the query. */
  batches(relation: Relation, streaming: boolean): AsyncIterable<RecordBatch>;
  rows(relation: Relation): Promise<Value[][]>;
}

/** What a frame needs of its session. */
export interface FrameHost {
  readonly settings: Settings;
  readonly backend: Queries;
  environment(): Environment;
  analyze(plan: Plan): Relation;
}

export interface Frame {
  readonly session: FrameHost;
  readonly relation: Relation;
  readonly plan: Plan;
  readonly columns: readonly string[];
  /** A frame of the same session. */
  over(relation: Relation): this;
  derive(plan: Plan): this;
  project(items: readonly Expression[]): this;
}
