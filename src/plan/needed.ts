import type { Named, Relation } from "./relation.js";
import type { Typed } from "./typed.js";
import { expressionsOf, idsOf, referencesOf } from "./walk.js";

/** The ids of the columns that something above needs. Only those are read and computed. */
export type Needed = ReadonlySet<number>;

/** The columns of `input` that `relation` reads in order to give those of its own in `needed`. */
export function neededFrom(input: Relation, relation: Relation, needed: Needed): Needed {
  const isNeeded = (_: unknown, index: number): boolean => needed.has(relation.output[index].id);
  const giving = (columns: readonly Named[]): Typed[] =>
    columns.filter(({ attribute }) => needed.has(attribute.id)).map(({ expression }) => expression);
  const alsoReading = (read: readonly Typed[]): Needed => new Set([...needed, ...idsOf(referencesOf(read))]);
  switch (relation.kind) {
    case "project":
      return idsOf(referencesOf(relation.expressions.filter(isNeeded)));
    case "aggregate":
      return idsOf(
        referencesOf([...relation.keys.map((key) => key.expression), ...giving(relation.aggregates)]),
      );
    case "setOperation":
      return idsOf(relation.operator === "union" ? input.output.filter(isNeeded) : input.output);
    case "recursion":
      return idsOf(input.output);
    case "deduplicate":
      return alsoReading(relation.keys);
    case "window":
      return alsoReading(giving(relation.windows));
    case "join":
      return alsoReading([...expressionsOf(relation), ...(relation.correlated ?? [])]);
    default:
      return alsoReading(expressionsOf(relation));
  }
}
