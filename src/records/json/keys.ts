// Which field of a struct a JSON key means.
import type { Struct } from "../../types/index.js";

/** Gives the same text for names that count as one. */
export type NameKey = (name: string) => string;

/**
 * Finds the field for one of an object's keys. With `nameKey`, a key in another case will do, unless the object has
 * the field's own name too, or an earlier key like it.
 */
export function fieldFinder(
  { names }: Struct,
  nameKey?: NameKey,
): (keys: readonly string[], index: number) => number | undefined {
  const exact = new Map(names.map((name, ordinal) => [name, ordinal]));
  if (!nameKey) return (keys, index) => exact.get(keys[index]);
  const alike = new Map(names.map((name, ordinal) => [nameKey(name), ordinal]));
  return (keys, index) => {
    const ordinal = exact.get(keys[index]);
    if (ordinal !== undefined) return ordinal;
    const key = nameKey(keys[index]);
    const other = alike.get(key);
    if (other === undefined || keys.includes(names[other])) return undefined;
    return keys.findIndex((earlier) => nameKey(earlier) === key) === index ? other : undefined;
  };
}
