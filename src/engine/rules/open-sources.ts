// Before a plan is compiled, each scan becomes the files that it reads, told which filters apply to it.
import { safeConstantValue } from "../../functions/index.js";
import {
  build,
  conjunctsOf,
  contains,
  idsOf,
  inputsOf,
  isDeterministic,
  mapExpressions,
  neededFrom,
  type Parquet,
  referencesOf,
  type Relation,
  replace,
  schemaOf,
  subqueriesOf,
  substitute,
  type Typed,
  type Values,
  withInputs,
} from "../../plan/index.js";
import type { Value } from "../../values/index.js";
import type { Action } from "../action.js";
import { refuseAncientValues } from "../parquet/legacy-calendar.js";
import { matchLayouts } from "../parquet/layout.js";
import { type Demand, EVERY_ROW, readsObjects } from "../excerpts/scan.js";
import { sourceOf } from "../source.js";
import { withSequences } from "./row-sequences.js";
import { findUnsettled, settled } from "./settled-order.js";
import { findShared, type Sharing } from "../compile/sharing.js";
import { cachedRows, isCached } from "../cache.js";
import type { Needed } from "../compile/compilation.js";
import { withEagerUdfs } from "./eager-udfs.js";
import { bindInputFile } from "./input-file.js";

/** Rows in memory up to this many cells go into the query's text; more are loaded into a table. */
const MAX_INLINE_CELLS = 24;
/** The same for VALUES, whose table would serve only one action. */
const MAX_VALUES_CELLS = 100;

const MAX_SCAN_FILTERS = 64;

function over(filters: readonly Typed[], input: Relation): Typed[] {
  if (filters.length === 0) return [];
  const ids = idsOf(input.output);
  return filters.filter((filter) => referencesOf([filter]).every(({ id }) => ids.has(id)));
}

function usable(condition: Typed | undefined): Typed[] {
  return (condition ? conjunctsOf(condition) : []).filter(
    (part) => isDeterministic(part) && !contains(part, ({ kind }) => kind === "subquery"),
  );
}

/** The conditions that rows of one input must meet to matter above `relation`. */
function filtersFor(
  relation: Relation,
  input: Relation,
  position: number,
  filters: readonly Typed[],
): Typed[] {
  switch (relation.kind) {
    case "filter":
      return over([...filters, ...usable(relation.condition)].slice(-MAX_SCAN_FILTERS), input);
    case "sort":
    case "generate":
      return over(filters, input);
    case "project": {
      if (filters.length === 0 || !relation.expressions.every(isDeterministic)) return [];
      const simple = build
        .columnsOf(relation)
        .filter(({ expression }) => expression.kind === "attribute" || expression.kind === "field");
      const sources = new Map(simple.map(({ attribute, expression }) => [attribute.id, expression]));
      return over(
        filters.map((filter) => substitute(filter, sources)),
        input,
      );
    }
    case "setOperation": {
      const sources = new Map(relation.output.map(({ id }, index) => [id, input.output[index]]));
      return relation.operator === "union" ? filters.map((filter) => substitute(filter, sources)) : [];
    }
    case "join": {
      const { type } = relation;
      const nullPadded = type === "full" || type === (position === 0 ? "right" : "left");
      const preserved =
        type === "full" || (position === 0 ? type === "left" || type === "anti" : type === "right");
      return over([...(nullPadded ? [] : filters), ...(preserved ? [] : usable(relation.condition))], input);
    }
    default:
      return [];
  }
}

/** How many of an input's first rows are enough for `relation` to give `limit` rows. */
function limitFor(relation: Relation, limit: number): number {
  if (relation.kind === "limit") return relation.offset + Math.min(relation.limit ?? Infinity, limit);
  const isUnionAll = relation.kind === "setOperation" && relation.operator === "union" && relation.all;
  return relation.kind === "project" || isUnionAll ? limit : Infinity;
}

function cellCount(rows: number, { output }: Relation): number {
  return rows * Math.max(output.length, 1);
}

/** A long VALUES list as rows in memory, if all its cells are constants. */
function asLocal(relation: Values): Relation {
  if (cellCount(relation.rows.length, relation) <= MAX_VALUES_CELLS) return relation;
  const rows = relation.rows.map((row) => row.map(safeConstantValue));
  if (rows.some((row) => row.includes(undefined))) return relation;
  return { ...build.localRows(rows as Value[][], schemaOf(relation.output)), output: relation.output };
}

/** Opens the sources of one plan, and of the plans that its scans turn into. */
export class SourceOpener {
  /** The opened parts that must be computed once. */
  readonly shared = new Map<Relation, Sharing>();
  readonly #action: Action;
  readonly #toShare = new Map<Relation, Sharing>();
  readonly #unsettled = new Set<Relation>();
  readonly #opened = new Map<Relation, Relation>();

  constructor(action: Action) {
    this.#action = action;
  }

  open(root: Relation, { filters, limit }: Demand = EVERY_ROW): Promise<Relation> {
    findShared(root).forEach((sharing, part) => this.#toShare.set(part, sharing));
    findUnsettled(root).forEach((part) => this.#unsettled.add(part));
    return this.#part(root, filters, idsOf(root.output), limit);
  }

  async #part(
    relation: Relation,
    filters: readonly Typed[],
    needed: Needed,
    limit = Infinity,
  ): Promise<Relation> {
    // Going on from a fresh stack lets a plan be of any depth.
    await undefined;
    const sharing = this.#toShare.get(relation);
    if (!sharing) return this.#node(relation, filters, needed, limit);
    const opened = this.#opened.get(relation) ?? (await this.#node(relation, [], idsOf(relation.output)));
    this.#opened.set(relation, opened);
    this.shared.set(opened, sharing);
    return opened;
  }

  async #node(
    given: Relation,
    filters: readonly Typed[],
    needed: Needed,
    limit = Infinity,
  ): Promise<Relation> {
    const action = this.#action;
    if (isCached(given)) return this.#part(await cachedRows(given, action), filters, needed);
    const ordered = this.#unsettled.has(given) ? settled(given) : given;
    const relation = withEagerUdfs(withSequences(bindInputFile(ordered), needed));
    const { output } = relation;
    switch (relation.kind) {
      case "scan": {
        const rows = await sourceOf(relation).open({ output, needed, filters, limit, action });
        const labelled = build.relabel(rows, output);
        // Among local files the engine skips by itself.
        const demand = readsObjects(rows)
          ? { filters: filtersFor(labelled, rows, 0, filters), limit }
          : EVERY_ROW;
        return build.relabel(await this.open(rows, demand), output);
      }
      case "parquet":
        return relation.objectStore
          ? this.#parquetObject(relation, { filters, limit })
          : this.#parquet(relation, needed);
      case "stream":
        return { ...(await action.load(relation.read, relation.read(), output)), output };
      case "local": {
        const rows = relation.batches.reduce((count, batch) => count + batch.numRows, 0);
        if (cellCount(rows, relation) <= MAX_INLINE_CELLS) return relation;
        return { ...(await action.loadLocal(relation)), localRows: rows };
      }
      case "values": {
        const local = asLocal(relation);
        if (local.kind !== "local") return this.#subqueries(relation);
        return { ...(await action.load(local, local.batches, output)), localRows: relation.rows.length };
      }
      default: {
        const inputs: Relation[] = [];
        for (const input of inputsOf(relation)) {
          const own = filtersFor(relation, input, inputs.length, filters);
          inputs.push(
            await this.#part(input, own, neededFrom(input, relation, needed), limitFor(relation, limit)),
          );
        }
        return this.#subqueries(withInputs(relation, inputs));
      }
    }
  }

  async #parquet(scan: Parquet, needed: Needed): Promise<Relation> {
    for (const file of scan.files) this.#action.scannedFiles.add(file);
    await refuseAncientValues(scan, needed, this.#action);
    return matchLayouts(scan, this.#action);
  }

  async #parquetObject(scan: Parquet, demand: Demand): Promise<Relation> {
    const { excerpts } = this.#action;
    try {
      return await this.open(await excerpts.localize(scan, demand));
    } catch (error) {
      throw excerpts.withOriginalPaths(error);
    }
  }

  async #subqueries(relation: Relation): Promise<Relation> {
    const opened = new Map<Relation, Relation>();
    for (const subquery of subqueriesOf(relation))
      opened.set(subquery.relation, await this.#part(subquery.relation, [], idsOf(subquery.relation.output)));
    if (opened.size === 0) return relation;
    const swap = (node: Typed): Typed | undefined =>
      node.kind === "subquery"
        ? {
            ...node,
            relation: opened.get(node.relation)!,
            values: node.values.map((value) => replace(value, swap)),
          }
        : undefined;
    return mapExpressions(relation, (expression) => replace(expression, swap));
  }
}
