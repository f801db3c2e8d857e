import { type Column, isGiven, requireColumn, requireString } from "../column/index.js";
import { type Action, pathsRead, type Source, versionOf } from "../engine/index.js";
import { notSupported, PySparkValueError, wrongArgumentType } from "../errors/index.js";
import { attributesOf, build, type Relation, resolved, schemaOf } from "../plan/index.js";
import { type Row, userConverter } from "../values/index.js";
import type { Frame } from "./frame.js";

type Metrics = ReturnType<Row["asDict"]>;

/** Holds the metrics that `df.observe` asks for, from the first action on that frame. */
export class Observation {
  /** @internal */
  attached = false;
  /** @internal */
  metrics: Metrics | undefined;

  /** The name is only checked. */
  constructor(name?: string | null | { name: string }) {
    if (isGiven(name)) requireString("name", name);
  }

  /** Each metric under its column's name. Where PySpark would wait for an action, this throws. */
  get get(): Metrics {
    if (this.metrics) return { ...this.metrics };
    throw new PySparkValueError(
      "NO_OBSERVE_BEFORE_GET",
      "There are no metrics yet. Await an action or a write of the frame that observe() gave.",
    );
  }
}

function requireUnused(observation: unknown): Observation {
  if (typeof observation === "string")
    throw notSupported("observe() with a name for a listener", "Pass new Observation(), and read its `get`.");
  if (!(observation instanceof Observation))
    throw wrongArgumentType("observation", "an Observation", observation);
  if (observation.attached)
    throw new PySparkValueError("REUSE_OBSERVATION", "An Observation serves one call of observe().");
  return observation;
}

/** The rows of `relation`, computed once in each action, so that the metrics describe the very rows that go on. */
function keptPerAction(relation: Relation): Relation {
  const source: Source = {
    description: "observed rows",
    open: ({ action }) => action.once(source, () => action.store(relation)),
  };
  return { kind: "scan", source, output: attributesOf(schemaOf(relation.output)) };
}

async function measure(metrics: Relation, action: Action): Promise<Metrics> {
  const [values] = await action.rows(metrics);
  const { longAsBigint } = action.settings;
  return Object.fromEntries(
    metrics.output.map(({ name, type }, index) => [name, userConverter(type, longAsBigint)(values[index])]),
  );
}

/** @internal */
export function observe<F extends Frame>(frame: F, given: unknown, exprs: readonly Column[]): F {
  const { relation } = frame;
  const observation = requireUnused(given);
  if (exprs.length === 0)
    throw new PySparkValueError("CANNOT_BE_EMPTY", "observe() needs at least one aggregate.");
  const rows = build.relabel(keptPerAction(relation), relation.output);
  const metrics = frame.session.analyze({
    kind: "select",
    input: resolved(rows),
    items: exprs.map((expr) => requireColumn("exprs", expr).expression),
    groupBy: { keys: [] },
  });
  observation.attached = true;
  const source: Source = {
    description: "observe",
    open: async ({ action }) => {
      if (observation.metrics) return relation;
      const measured = await measure(metrics, action);
      observation.metrics ??= measured;
      return rows;
    },
    version: (action) => versionOf(relation, action),
    files: (action) => pathsRead(relation, action),
  };
  const scan: Relation = { kind: "scan", source, output: build.renewed(relation).output };
  return frame.over(build.relabel(scan, relation.output));
}
