import {
  bindWithOptions,
  type Dict,
  dictEntries,
  requireFunction,
  requireString,
  requireStrings,
  spread,
} from "../column/index.js";
import { AnalysisException, IllegalArgumentException, notSupported, showValue } from "../errors/index.js";
import type { DataFrame } from "./data-frame.js";
import { type Relation, schemaOf } from "../plan/index.js";
import { GivenOptions } from "../reader/given-options.js";
import { formatAt } from "../reader/tables.js";
import type { SessionState } from "./state.js";
import type { Options, OptionValue } from "../settings/options.js";
import { parseTableName } from "../sql/index.js";
import { locate, type Location } from "../storage/index.js";
import type { Row } from "../values/index.js";
import { iterateBatches } from "../streaming/iterate.js";
import type { StreamingQuery } from "../streaming/query.js";
import {
  consoleSink,
  deltaSink,
  type DeltaTarget,
  memorySink,
  type Sink,
  tableSink,
} from "../streaming/sinks.js";
import { needsState, requireStreaming, StreamPlan } from "../streaming/stream-plan.js";
import { DEFAULT_TRIGGER, type TriggerKeywords, triggerOf } from "../streaming/trigger.js";

type Names = string | readonly string[];

/** The last argument of `start` and `toTable`: these, and any option. */
export interface StreamWriteKeywords {
  readonly format?: string;
  readonly outputMode?: string;
  readonly partitionBy?: Names;
  readonly queryName?: string;
  readonly [option: string]: OptionValue | Names;
}

const KEYWORDS = ["format", "outputMode", "partitionBy", "queryName"];
const CHECKPOINT_ROOT = "spark.sql.streaming.checkpointLocation";

/** `df.writeStream`. Its methods change it in place; `start`, `toTable` or `for await` runs the query. */
export class DataStreamWriter {
  readonly #session: SessionState;
  readonly #data: Relation;
  #format: string | undefined;
  #callback: Sink | undefined;
  #outputMode = "append";
  readonly #options = new GivenOptions();
  #partitionBy: readonly string[] | undefined;
  #clusterBy: readonly string[] | undefined;
  #trigger = DEFAULT_TRIGGER;

  /** @internal */
  constructor(session: SessionState, data: Relation) {
    requireStreaming(data, "writeStream or for await");
    this.#session = session;
    this.#data = data;
  }

  /** One of delta, memory, console and noop. */
  format(source: string): this {
    this.#format = requireString("source", source).toLowerCase();
    this.#callback = undefined;
    return this;
  }

  /** With no stateful operator, append and update give the same rows; complete is refused. */
  outputMode(outputMode: string): this {
    const mode = requireString("outputMode", outputMode).toLowerCase();
    if (mode === "complete") throw needsState("The output mode complete, which needs an aggregation,");
    if (mode !== "append" && mode !== "update")
      throw new IllegalArgumentException(
        "STREAMING_OUTPUT_MODE.INVALID",
        `${showValue(outputMode)} is no output mode. Use append or update.`,
      );
    this.#outputMode = mode;
    return this;
  }

  /** Sets an option, such as `checkpointLocation` or `mergeSchema`; keys ignore case. */
  option(key: string, value: OptionValue): this {
    return this.options(new Map([[requireString("key", key), value]]));
  }

  /** Sets several options. */
  options(options: Dict<OptionValue>): this {
    this.#options.set(dictEntries("options", options));
    return this;
  }

  /** Partitions a new table by these columns. */
  partitionBy(...cols: readonly Names[]): this {
    this.#partitionBy = requireStrings("cols", spread(cols));
    return this;
  }

  /** Clusters a new table by these columns. */
  clusterBy(...cols: readonly Names[]): this {
    this.#clusterBy = requireStrings("cols", spread(cols));
    return this;
  }

  /** No two active queries share a name. The memory sink's view has it. */
  queryName(queryName: string): this {
    return this.option("queryName", requireString("queryName", queryName));
  }

  /** Without a trigger, a batch starts as soon as there is data. */
  trigger(keywords: TriggerKeywords): this {
    this.#trigger = triggerOf(keywords);
    return this;
  }

  /**
   * Calls a function on each batch, and awaits what it returns. After a failure or a kill, the last batch may come
   * again with the same id and rows.
   */
  foreachBatch(func: (batch: DataFrame, batchId: number) => unknown): this {
    requireFunction("func", func);
    this.#callback = {
      description: "ForeachBatchSink",
      write: async ({ rows, batchId }) => func(this.#session.frame(rows), batchId),
    };
    return this;
  }

  /** Calls a function on each row in turn, and awaits what it returns. */
  foreach<Fields = Row>(f: (row: Row<Fields>) => unknown): this {
    requireFunction("f", f);
    return this.foreachBatch((batch) => batch.foreach(f));
  }

  /** Resolves once the query runs; `awaitTermination` waits for its end. */
  start(
    path?: string,
    format?: string,
    outputMode?: string,
    partitionBy?: Names,
    queryName?: string,
  ): Promise<StreamingQuery>;
  start(path: string, keywords: StreamWriteKeywords): Promise<StreamingQuery>;
  start(keywords: StreamWriteKeywords): Promise<StreamingQuery>;
  async start(...args: unknown[]): Promise<StreamingQuery> {
    const options = this.#apply(bindWithOptions("start", ["path", ...KEYWORDS], args));
    const plan = new StreamPlan(this.#data);
    return this.#start(plan, this.#callback ?? (await this.#sink(options)));
  }

  /** Starts a query that appends to a Delta table, which it creates if need be. */
  toTable(
    tableName: string,
    format?: string,
    outputMode?: string,
    partitionBy?: Names,
    queryName?: string,
  ): Promise<StreamingQuery>;
  toTable(tableName: string, keywords: StreamWriteKeywords): Promise<StreamingQuery>;
  async toTable(...args: unknown[]): Promise<StreamingQuery> {
    const { tableName, ...keywords } = bindWithOptions("toTable", ["tableName", ...KEYWORDS], args);
    const options = this.#apply(keywords);
    const plan = new StreamPlan(this.#data);
    const format = this.#callback ? "foreachBatch" : (this.#format ?? "delta");
    if (format !== "delta") throw notSupported(`toTable with ${format}`, 'Use format("delta"), or start().');
    const name = parseTableName(requireString("tableName", tableName));
    return this.#start(
      plan,
      tableSink(this.#session, name, schemaOf(this.#data.output), this.#deltaTarget(options)),
    );
  }

  /**
   * The batches as ordinary frames, under this writer's trigger and checkpoint. A batch is done when the loop asks
   * for the next; one in which the loop is left comes again.
   */
  [Symbol.asyncIterator](): AsyncIterableIterator<DataFrame> {
    this.#options.forWrite("writeStream", "foreachBatch", false);
    return iterateBatches(
      (sink) => this.#start(new StreamPlan(this.#data), sink),
      (rows) => this.#session.frame(rows),
    );
  }

  #apply({ format, outputMode, partitionBy, ...options }: Record<string, unknown>): Options {
    if (format) this.format(format as string);
    if (outputMode) this.outputMode(outputMode as string);
    if (partitionBy) this.partitionBy(partitionBy as Names);
    this.#options.setKeywords(options);
    return this.#options.forWrite(
      "writeStream",
      this.#callback ? "foreachBatch" : (this.#format ?? "delta"),
      false,
    );
  }

  async #sink(options: Options): Promise<Sink> {
    if (this.#format === "console") return consoleSink(this.#session, options);
    if (this.#format === "noop")
      return { description: "NoopSink", write: ({ rows }) => this.#session.frame(rows).foreach(() => {}) };
    if (this.#format === "memory") {
      const name = this.#options.get("queryName");
      if (name) return memorySink(this.#session, name, schemaOf(this.#data.output));
      throw new AnalysisException(
        "STREAMING_QUERY_NAME_MISSING",
        "The memory sink needs a queryName, which names its view.",
      );
    }
    const path = this.#options.get("path");
    const location = path === undefined ? undefined : locate(path, this.#session.settings, options);
    const format = location ? await formatAt(location, this.#format) : (this.#format ?? "delta");
    if (format !== "delta")
      throw notSupported(
        `Writing a stream as ${format}`,
        'Use format("delta"), memory, console or foreachBatch.',
      );
    if (location) return deltaSink(this.#session, location, this.#deltaTarget(options));
    throw new IllegalArgumentException(
      "PATH_NOT_FOUND",
      "No path is given. Pass one to start(), or use toTable().",
    );
  }

  #deltaTarget(options: Options): DeltaTarget {
    if (this.#outputMode !== "append") {
      throw new AnalysisException(
        "DELTA_UNSUPPORTED_OUTPUT_MODE",
        "A stream can only append to a Delta table. To update rows, merge inside foreachBatch.",
      );
    }
    if (!this.#checkpointLocation()) {
      throw new AnalysisException(
        "STREAMING_CHECKPOINT_MISSING",
        `A stream into Delta needs the option checkpointLocation, or a queryName with the setting ${CHECKPOINT_ROOT}.`,
      );
    }
    return { options, partitionBy: this.#partitionBy, clusterBy: this.#clusterBy };
  }

  #checkpointLocation(): Location | undefined {
    const { settings } = this.#session;
    const [root, name] = [settings.get(CHECKPOINT_ROOT), this.#options.get("queryName")];
    const path = this.#options.get("checkpointLocation") ?? (root && name ? `${root}/${name}` : undefined);
    return path === undefined ? undefined : locate(path, settings);
  }

  #start(plan: StreamPlan, sink: Sink): Promise<StreamingQuery> {
    return this.#session.owner.streams.start({
      name: this.#options.get("queryName") ?? null,
      plan,
      sink,
      trigger: this.#trigger,
      checkpointLocation: this.#checkpointLocation(),
    });
  }
}
