// Checks that a plan can run batch by batch with no state, and gives the plan of one batch.
import { type Source, sourcesOf } from "../engine/index.js";
import { AnalysisException, notSupported } from "../errors/index.js";
import { defineFunction, entryOf, withNewSeeds } from "../functions/index.js";
import {
  expressionsOf,
  findAll,
  inputsOf,
  type Join,
  mapExpressions,
  type Relation,
  replace,
  type Scan,
  type Scanned,
  subqueriesOf,
  type Typed,
  withInputs,
} from "../plan/index.js";
import { StreamSource } from "./source.js";

export type StreamScan = Scan & { readonly source: StreamSource };

const STATEFUL: Partial<Record<Relation["kind"], string>> = {
  aggregate: "An aggregation (groupBy, agg, count)",
  deduplicate: "dropDuplicates or distinct",
  window: "A window function",
  sort: "Sorting (orderBy, sort)",
  limit: "limit or offset",
  recursion: "A recursive query",
};

const CLOCKS = new Set(["current_timestamp", "current_date", "localtimestamp"]);

export function isStreaming(relation: Relation): boolean {
  return sourcesOf(relation).some((source) => source instanceof StreamSource);
}

export function requireStreaming(relation: Relation, what: string): void {
  if (isStreaming(relation)) return;
  throw new AnalysisException(
    "WRITE_STREAM_NOT_ALLOWED",
    `${what} needs a frame from spark.readStream. For this one use write, or toLocalIterator() for its rows.`,
  );
}

export function refuseStreaming(relation: Relation, method: string): void {
  if (isStreaming(relation))
    throw new AnalysisException(
      "CALL_ON_STREAMING_DATASET_UNSUPPORTED",
      `A stream has no ${method}. Use writeStream.`,
    );
}

export function needsState(operator: string): Error {
  return notSupported(
    `${operator} on a stream`,
    "Do it inside foreachBatch, where each batch is an ordinary frame.",
  );
}

function statefulJoin({ type }: Join, [left, right]: readonly boolean[]): string | undefined {
  if (left && right) return "A join with another stream";
  const allowed = left ? type !== "right" && type !== "full" : ["inner", "cross", "right"].includes(type);
  return allowed ? undefined : `A ${type} join that keeps the rows of a static frame`;
}

/** Names what a node over a stream does that depends on more than one batch. */
function statefulOperator(node: Relation, streams: readonly boolean[]): string | undefined {
  if (node.kind === "join") return statefulJoin(node, streams);
  if (node.kind === "setOperation") {
    if (node.operator !== "union") return node.operator;
    if (!node.all) return "UNION without ALL";
    return streams.includes(false) ? "A union with a static frame" : undefined;
  }
  const isRowId = (part: Typed): boolean =>
    part.kind === "call" && part.name.toLowerCase() === "monotonically_increasing_id";
  return findAll(expressionsOf(node), isRowId).length > 0
    ? "monotonically_increasing_id()"
    : STATEFUL[node.kind];
}

/** `now` is in microseconds. */
function atTime(expression: Typed, now: bigint): Typed {
  return replace(expression, (node) => {
    if (node.kind !== "call" || !CLOCKS.has(node.definition.name)) return undefined;
    const definition = entryOf(node);
    return {
      ...node,
      definition: defineFunction({
        ...definition,
        lower: (args, context) => definition.lower!(args, { ...context, now }),
      }),
    };
  });
}

export class StreamPlan {
  /** One for each source, from left to right. */
  readonly scans: StreamScan[] = [];
  /** The nodes above a stream, each after its inputs. */
  readonly #streaming = new Set<Relation>();
  readonly #visited = new Set<Relation>();

  constructor(readonly root: Relation) {
    this.#visit(root);
  }

  #visit(node: Relation): boolean {
    if (this.#visited.has(node)) return this.#streaming.has(node);
    this.#visited.add(node);
    if (subqueriesOf(node).some(({ relation }) => isStreaming(relation))) throw needsState("A subquery");
    const streams = inputsOf(node).map((input) => this.#visit(input));
    if (node.kind === "scan" && node.source instanceof StreamSource) {
      if (!this.scans.some(({ source }) => source === node.source)) this.scans.push(node as StreamScan);
    } else if (streams.includes(true)) {
      const operator = statefulOperator(node, streams);
      if (operator) throw needsState(operator);
    } else {
      return false;
    }
    this.#streaming.add(node);
    return true;
  }

  /**
   * The plan over one slice for each of `scans`. Its current time is fixed, so that a replay gives the same rows.
   * As in Spark it has seeds of its own, or each batch would repeat the random values of the first.
   */
  batch(slices: readonly Source[], time: number): Relation {
    const sources = new Map<Scanned, Source>(this.scans.map(({ source }, index) => [source, slices[index]]));
    const swapped = new Map<Relation, Relation>();
    for (const node of this.#streaming) {
      const inputs = inputsOf(node).map((input) => swapped.get(input) ?? input);
      swapped.set(
        node,
        node.kind === "scan"
          ? { ...node, source: sources.get(node.source)! }
          : mapExpressions(withInputs(node, inputs), (expression) =>
              withNewSeeds(atTime(expression, BigInt(time) * 1000n)),
            ),
      );
    }
    return swapped.get(this.root)!;
  }
}
