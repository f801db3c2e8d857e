// The operators that have one input.
import { notSupported, quoteName } from "../../errors/index.js";
import { joinSql, literalSql, raw, type Sql, sql, structField } from "../../functions/index.js";
import {
  type Aggregate,
  type Attribute,
  build,
  type Deduplicate,
  type Generate,
  idsOf,
  type Named,
  newAttribute,
  type Relation,
  sameExpression,
  type Sort,
  subqueriesOf,
  type Typed,
  type UnaryRelation,
  type Window,
} from "../../plan/index.js";
import { childTypes, containsKind, isFloating, T } from "../../types/index.js";
import { alsoReading, type Compilation, type Needed, type Step } from "./compilation.js";
import { filterStep } from "./conditions.js";
import { columnName, compileExpression } from "./expression.js";
import { compileAggregation, compileDeduplication, orderTerms } from "./grouping.js";
import { compileWindows, type InputOrder } from "./window.js";
import { hasSmallSources, orderSource } from "../rules/row-order.js";
import { foldable, nest, onlyColumns, type Select, withColumn } from "./select.js";

function neededOf<Column extends Named>(columns: readonly Column[], needed: Needed): Column[] {
  return columns.filter(({ attribute }) => needed.has(attribute.id));
}

function expressionsIn(columns: readonly Named[]): Named["expression"][] {
  return columns.map(({ expression }) => expression);
}

function projectStep(columns: readonly Named[], compilation: Compilation): Step {
  const expressions = expressionsIn(columns);
  return {
    needs: alsoReading([], expressions),
    finish(input) {
      const select = foldable(input, expressions);
      const scope = compilation.scope(select);
      const values = new Map<number, Sql>();
      for (const { attribute, expression } of columns)
        values.set(attribute.id, compileExpression(expression, scope));
      return { ...select, columns: values };
    },
  };
}

/** A step that first computes `columns`, beside those of `input` that are `kept`. */
function afterProjecting(
  input: Relation,
  kept: Needed,
  columns: readonly Named[],
  compilation: Compilation,
  finish: Step["finish"],
): Step {
  const computed = idsOf(columns.map(({ attribute }) => attribute));
  const passed = input.output.filter(({ id }) => kept.has(id) && !computed.has(id)).map(build.kept);
  const projection = projectStep([...passed, ...columns], compilation);
  return { needs: projection.needs, finish: (select) => finish(projection.finish(select)) };
}

/** Spark groups maps by their entries in the order of their keys. */
function withSortedMaps(select: Select, keys: readonly Named[]): Select {
  return keys.reduce((sorted, { attribute }) => {
    const { type, id, name } = attribute;
    if (childTypes(type).some((child) => containsKind(child, "map"))) {
      throw notSupported(
        `Grouping by ${quoteName(name)}, which has a map inside it,`,
        "Group by its JSON text.",
      );
    }
    return type.kind === "map"
      ? withColumn(
          sorted,
          attribute,
          sql`map_from_entries(list_sort(map_entries(${sorted.columns.get(id)!})))`,
        )
      : sorted;
  }, select);
}

/** Spark gives a key of -0.0 as 0.0. */
function withPlainZeros(select: Select, keys: readonly Attribute[]): Select {
  return keys
    .filter(({ type }) => isFloating(type))
    .reduce(
      (plain, key) =>
        withColumn(plain, key, sql`((${plain.columns.get(key.id)!}) + ${literalSql(0, key.type)})`),
      select,
    );
}

function aggregateStep(node: Aggregate, needed: Needed, compilation: Compilation): Step {
  const aggregates = neededOf(node.aggregates, needed);
  return afterProjecting(
    node.input,
    alsoReading([], expressionsIn(aggregates)),
    node.keys,
    compilation,
    (input) => {
      const keyed = withPlainZeros(
        withSortedMaps(input, node.keys),
        node.keys.map(({ attribute }) => attribute),
      );
      return compileAggregation(node, aggregates, keyed, compilation.scope());
    },
  );
}

function deduplicateStep(node: Deduplicate, needed: Needed, compilation: Compilation): Step {
  return afterProjecting(node.input, alsoReading(needed, node.keys), [], compilation, (input) =>
    compileDeduplication(node, withPlainZeros(input, node.keys)),
  );
}

function generateStep(
  { input, generator, outer, generated }: Generate,
  needed: Needed,
  compilation: Compilation,
): Step {
  const array = build.named(generator, "rows");
  const rows = columnName(array.attribute);
  const padded = outer ? sql`CASE WHEN len(${rows}) > 0 THEN ${rows} ELSE [NULL] END` : rows;
  return afterProjecting(input, needed, [array], compilation, (select) => {
    const unnested = nest(withColumn(nest(select), array.attribute, sql`unnest(${padded})`));
    const columns = new Map(unnested.columns);
    columns.delete(array.attribute.id);
    generated.forEach(({ id }, ordinal) => columns.set(id, structField(rows, ordinal)));
    return { ...unnested, columns };
  });
}

function sortStep({ order }: Sort, needed: Needed, compilation: Compilation): Step {
  return {
    needs: alsoReading(
      needed,
      order.map(({ expression }) => expression),
    ),
    finish(input) {
      const select = nest(input);
      const tail = sql`ORDER BY ${joinSql(orderTerms(order, compilation.scope(select)))}`;
      return { ...onlyColumns(select, (id) => needed.has(id)), tail };
    },
  };
}

/**
 * The engine refuses to order or partition a window by an expression that may raise an error, so those become columns.
 * Equal expressions share one, because windows that sort separately may settle ties differently.
 */
function withPlainKeys(windows: Window["windows"]): { windows: Window["windows"]; keys: Named[] } {
  const keys: Named[] = [];
  const plain = (expression: Typed): Typed => {
    if (expression.kind === "attribute") return expression;
    const known = keys.find((key) => sameExpression(key.expression, expression));
    if (!known) keys.push(build.named(expression, "key"));
    return (known ?? keys.at(-1)!).attribute;
  };
  const rewritten = windows.map(({ attribute, expression }) => ({
    attribute,
    expression: {
      ...expression,
      partitionBy: expression.partitionBy.map(plain),
      orderBy: expression.orderBy.map((key) => ({ ...key, expression: plain(key.expression) })),
    },
  }));
  return { windows: rewritten, keys };
}

function windowStep(
  given: Window["windows"],
  order: InputOrder,
  needed: Needed,
  compilation: Compilation,
): Step {
  const { windows, keys } = withPlainKeys(given);
  return {
    needs: alsoReading(needed, expressionsIn(given)),
    finish(unkeyed) {
      const input = keys.reduce(
        (keyed, { attribute, expression }) =>
          withColumn(keyed, attribute, compileExpression(expression, compilation.scope(nest(unkeyed)))),
        keys.length > 0 ? nest(unkeyed) : unkeyed,
      );
      const select = nest(input);
      const added = compileWindows(windows, input, compilation.scope(select), order);
      const kept = onlyColumns(select, (id) => needed.has(id));
      return { ...added, columns: new Map([...kept.columns, ...added.columns]) };
    },
  };
}

/** Numbers the rows before a step in which the engine loses their order, and sorts by that afterwards. */
function keepingOrder(needed: Needed, makeStep: (needed: Needed, position: Named) => Step): Step {
  const position = newAttribute("position", T.long, false);
  const step = makeStep(alsoReading(needed, [position]), build.kept(position));
  return {
    needs: step.needs,
    finish(input) {
      const result = step.finish(nest(withColumn(nest(input), position, raw("row_number() OVER ()"))));
      return {
        ...onlyColumns(result, (id) => id !== position.id),
        tail: sql`ORDER BY ${columnName(position)}`,
      };
    },
  };
}

/** The engine runs a subquery as a join. */
function losesOrderInSubquery(node: UnaryRelation): boolean {
  return (
    subqueriesOf(node).length > 0 && !["aggregate", "join", "parquet"].includes(orderSource(node.input).kind)
  );
}

export function stepOf(node: UnaryRelation, needed: Needed, compilation: Compilation): Step {
  switch (node.kind) {
    case "project": {
      const columns = neededOf(build.columnsOf(node), needed);
      return losesOrderInSubquery(node)
        ? keepingOrder(needed, (_, position) => projectStep([...columns, position], compilation))
        : projectStep(columns, compilation);
    }
    case "filter": {
      const step = (wanted: Needed): Step => filterStep(node, wanted, compilation);
      return losesOrderInSubquery(node) ? keepingOrder(needed, step) : step(needed);
    }
    case "window": {
      const windows = neededOf(node.windows, needed);
      if (windows.length === 0) return { needs: needed, finish: (input) => input };
      const order = { sorted: orderSource(node.input).kind === "sort", small: hasSmallSources(node.input) };
      const step = (wanted: Needed): Step => windowStep(windows, order, wanted, compilation);
      return order.sorted ? keepingOrder(needed, step) : step(needed);
    }
    case "limit": {
      const tail = sql`LIMIT ${node.limit ?? raw("ALL")} OFFSET ${node.offset}`;
      return { needs: needed, finish: (input: Select) => ({ ...(input.tail ? nest(input) : input), tail }) };
    }
    case "sort":
      return sortStep(node, needed, compilation);
    case "deduplicate":
      return deduplicateStep(node, needed, compilation);
    case "aggregate":
      return aggregateStep(node, needed, compilation);
    case "generate":
      return generateStep(node, needed, compilation);
  }
}
