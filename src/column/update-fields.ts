// `withField` and `dropFields`. Each call is a function of its own, which knows the path that it changes.
import { AnalysisException, dataTypeMismatch, quoteName } from "../errors/index.js";
import {
  type Analysis,
  type FunctionDefinition,
  type Sql,
  sql,
  structField,
  structOf,
  usingOnce,
} from "../functions/index.js";
import { type Expression, fieldAccess, literal, type Typed, type Typing } from "../plan/index.js";
import { type DataType, type Field, T } from "../types/index.js";

/** Where a field of the new struct comes from: an old field, the new value, or an old struct with changes inside. */
type Origin =
  | { readonly from: "old"; readonly ordinal: number; readonly inside?: readonly Part[] }
  | { readonly from: "value" };
type Part = Origin & { readonly field: Field };
type Path = readonly string[];
type Context = Pick<Analysis, "settings" | "mismatch">;

function unchanged(type: DataType, { mismatch }: Context): Part[] {
  if (type.kind === "struct") return type.fields.map((field, ordinal) => ({ field, from: "old", ordinal }));
  throw mismatch("UNEXPECTED_INPUT_TYPE", `only a struct has fields, but this is "${type.sql()}".`);
}

function structType(parts: readonly Part[]): DataType {
  return T.struct(parts.map(({ field }) => field));
}

/** Sets the field at `path` to a value of this typing, or drops it if there is none. */
function update(
  parts: readonly Part[],
  [name, ...rest]: Path,
  value: Typing | undefined,
  context: Context,
): Part[] {
  const matches = parts.filter(({ field }) => context.settings.sameName(field.name, name));
  if (rest.length === 0) {
    const added: Part[] = value ? [{ field: T.field(name, value.type, value.nullable), from: "value" }] : [];
    const result =
      matches.length > 0
        ? parts.flatMap((part) => (matches.includes(part) ? added : [part]))
        : [...parts, ...added];
    if (result.length === 0)
      throw context.mismatch("CANNOT_DROP_ALL_FIELDS", "a struct must keep one field.");
    return result;
  }
  const [holder] = matches;
  if (matches.length !== 1 || holder.from !== "old") {
    const names = parts.map(({ field }) => quoteName(field.name)).join(", ");
    throw new AnalysisException(
      holder ? "AMBIGUOUS_REFERENCE_TO_FIELDS" : "FIELD_NOT_FOUND",
      `${matches.length} fields are named ${quoteName(name)} in ${names}.`,
    );
  }
  const inside = update(holder.inside ?? unchanged(holder.field.dataType, context), rest, value, context);
  const field = T.field(name, structType(inside), holder.field.nullable);
  return parts.map((part) => (part === holder ? { ...holder, field, inside } : part));
}

function rebuilt(struct: Sql, parts: readonly Part[], value: Sql): Sql {
  const fields = parts.map((part) => {
    if (part.from === "value") return value;
    const old = structField(struct, part.ordinal);
    return part.inside ? rebuilt(old, part.inside, value) : old;
  });
  return sql`CASE WHEN ${struct} IS NOT NULL THEN ${structOf(fields)} END`;
}

function rebuiltByCalls(struct: Typed, parts: readonly Part[], value: Typed, analysis: Analysis): Typed {
  const fields = parts.flatMap((part) => {
    const old = part.from === "old" ? fieldAccess(struct, part.ordinal) : value;
    const inside = part.from === "old" && part.inside && rebuiltByCalls(old, part.inside, value, analysis);
    return [literal(part.field.name, T.string), inside || old];
  });
  return analysis.call("when", analysis.call("isnotnull", struct), analysis.call("named_struct", ...fields));
}

/** As in Spark, the changes of a chain of calls stand in one list. */
function columnName(struct: string, paths: readonly Path[], change: string, chained = false): string {
  const steps = paths.map(([name, ...rest]) =>
    rest.length === 0 ? change : `WithField(${columnName(`${struct}.${name}`, [rest], change)})`,
  );
  const opening = chained ? struct.slice(0, -1) : `update_fields(${struct}`;
  return `${[opening, ...steps].join(", ")})`;
}

/** Sets the field at each path to `value`, or drops them if there is none. */
export function updateFields(struct: Expression, paths: readonly Path[], value?: Expression): Expression {
  const partsOf = ([holder, added]: readonly Typing[], context: Context): Part[] =>
    paths.reduce((parts, path) => update(parts, path, added, context), unchanged(holder.type, context));
  const definition: FunctionDefinition = {
    name: `update_fields ${JSON.stringify(paths)}`,
    parameters: [
      { name: "struct", type: "any" },
      { name: "value", type: "any", optional: true },
    ],
    inBuiltIns(args, analysis) {
      const parts = partsOf(args, analysis);
      const changed = (holder: Typed): Typed => rebuiltByCalls(holder, parts, args[1], analysis);
      return args[0].kind === "call" ? usingOnce(args[0], changed, analysis) : changed(args[0]);
    },
    returns: (args, analysis) => ({ type: structType(partsOf(args, analysis)), nullable: args[0].nullable }),
    display: ([holder, added]) =>
      columnName(
        holder,
        paths,
        value ? `WithField(${added})` : "dropfield()",
        struct.kind === "call" && struct.name === "update_fields",
      ),
    lower: (args, { settings }) =>
      rebuilt(args[0], partsOf(args, { settings, mismatch: dataTypeMismatch }), args[1]),
  };
  return { kind: "call", name: "update_fields", definition, args: value ? [struct, value] : [struct] };
}
