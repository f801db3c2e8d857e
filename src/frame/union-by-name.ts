// Lines up two frames' columns, and the fields inside them, by name.
import { AnalysisException, quoteName } from "../errors/index.js";
import type { NamedValue } from "../functions/index.js";
import { alias, bound, fieldAccess, literal, schemaOf, type Typed } from "../plan/index.js";
import type { Settings } from "../settings/settings.js";
import { type DataType, requireDistinctColumns, type Struct } from "../types/index.js";
import { setOperation } from "./combine.js";
import type { Frame } from "./frame.js";
import { mapElements, rebuildStruct } from "./nested.js";

interface Rules {
  readonly settings: Settings;
  readonly allowMissing: boolean;
}

/** The values in the order of `target`, then those that it lacks. `missing` fills one that only `target` has. */
function arrange(
  values: readonly NamedValue[],
  target: Struct,
  rules: Rules,
  missing: (name: string) => Error,
): NamedValue[] {
  const rest = new Map(values.map((entry) => [rules.settings.nameKey(entry[0]), entry]));
  const arranged = target.fields.map(({ name, dataType }): NamedValue => {
    const key = rules.settings.nameKey(name);
    const found = rest.get(key);
    rest.delete(key);
    if (found) return [name, arrangeInside(found[1], dataType, rules)];
    if (rules.allowMissing) return [name, literal(null, dataType)];
    throw missing(name);
  });
  return [...arranged, ...rest.values()];
}

function arrangeInside(value: Typed, target: DataType, rules: Rules): Typed {
  const { type } = value;
  if (type.kind === "array" && target.kind === "array")
    return mapElements(value, (element) => arrangeInside(element, target.elementType, rules), rules.settings);
  if (type.kind !== "struct" || target.kind !== "struct" || type.simpleString() === target.simpleString())
    return value;
  const fields = type.fields.map(({ name }, ordinal): NamedValue => [name, fieldAccess(value, ordinal)]);
  const missing = (name: string): Error =>
    new AnalysisException(
      "FIELD_NOT_FOUND",
      `No struct field ${quoteName(name)} in ${type.names.map(quoteName).join(", ")}. Pass allowMissingColumns to fill it with nulls.`,
    );
  return rebuildStruct(value, arrange(fields, target, rules, missing), rules.settings);
}

function arrangeLike<F extends Frame>(frame: F, model: F, rules: Rules): F {
  const { output } = frame.relation;
  const missing = (name: string): Error =>
    new AnalysisException(
      "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
      `The other frame has no column ${quoteName(name)} among ${frame.columns.map(quoteName).join(", ")}. Pass allowMissingColumns to fill it with nulls.`,
    );
  const columns = arrange(
    output.map((column) => [column.name, column]),
    schemaOf(model.relation.output),
    rules,
    missing,
  );
  if (columns.every(([, value], index) => value === output[index])) return frame;
  return frame.project(
    columns.map(([name, value]) => (value.kind === "attribute" ? bound(value) : alias(bound(value), name))),
  );
}

export function unionByName<F extends Frame>(left: F, right: F, allowMissing: boolean): F {
  const rules = { settings: left.session.settings, allowMissing };
  for (const side of [left, right]) requireDistinctColumns(side.relation.output, rules.settings);
  const second = arrangeLike(right, left, rules);
  return setOperation("union", "all", allowMissing ? arrangeLike(left, second, rules) : left, second);
}
