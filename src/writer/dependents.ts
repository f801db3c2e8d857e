// The constraints and generated columns that read a column. Their SQL goes by its name, and their results by its type.
import type { Environment } from "../analyzer/index.js";
import { FIELD_KEYS, type TableDefinition } from "../delta/index.js";
import { AnalysisException, quoteName, quoteNames } from "../errors/index.js";
import { attributesOf, childrenOf, referencesOf, type Typed } from "../plan/index.js";
import { childNames, childTypes, type DataType, isNested, sameType, type Struct } from "../types/index.js";
import { isGenerated, storedExpression } from "./column-rules.js";

type Path = readonly string[];

const CONDITIONS = {
  alter: ["DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE", "DELTA_GENERATED_COLUMNS_DEPENDENT_COLUMN_CHANGE"],
  evolve: ["DELTA_CONSTRAINT_DATA_TYPE_MISMATCH", "DELTA_GENERATED_COLUMNS_DATA_TYPE_MISMATCH"],
} as const;

function pathOf(node: Typed): Path | undefined {
  if (node.kind === "attribute") return [node.name];
  if (node.kind !== "field" || node.child.type.kind !== "struct") return undefined;
  const above = pathOf(node.child);
  return above && [...above, node.child.type.fields[node.ordinal].name];
}

function pathsIn(node: Typed): Path[] {
  const path = pathOf(node);
  if (path) return [path];
  return node.kind === "lambda"
    ? referencesOf([node]).map(({ name }) => [name])
    : childrenOf(node).flatMap(pathsIn);
}

function overlap(a: Path, b: Path): boolean {
  return a.slice(0, b.length).every((name, depth) => name.toLowerCase() === b[depth].toLowerCase());
}

export function requireNoDependents(
  table: TableDefinition,
  path: Path,
  environment: Environment,
  change: keyof typeof CONDITIONS = "alter",
): void {
  const columns = attributesOf(table.schema);
  const reads = (sql: string): boolean =>
    pathsIn(storedExpression(sql, columns, environment)).some((used) => overlap(used, path));
  const [forConstraint, forGenerated] = CONDITIONS[change];
  const uses = `uses ${quoteNames(path)}${change === "evolve" ? ", which this write would widen" : ""}`;
  const constraint = [...table.constraints].find(([, sql]) => reads(sql));
  if (constraint)
    throw new AnalysisException(
      forConstraint,
      `The constraint ${constraint[0]} (${constraint[1]}) ${uses}. Drop the constraint first.`,
    );
  const generated = table.schema.fields.find(
    (field) => isGenerated(field) && reads(field.metadata[FIELD_KEYS.generated] as string),
  );
  if (generated)
    throw new AnalysisException(
      forGenerated,
      `The generated column ${quoteName(generated.name)} ${uses}. Drop that column first.`,
    );
}

/** `after` has the parts of `before` first, and in their order. */
function widenedPaths(before: DataType, after: DataType, path: Path): Path[] {
  if (!isNested(before)) return sameType(before, after) ? [] : [path];
  return childNames(before).flatMap((name, index) =>
    widenedPaths(childTypes(before)[index], childTypes(after)[index], [...path, name]),
  );
}

/** Schema evolution may widen neither a generated column nor what stored SQL reads. */
export function requireEvolvable(table: TableDefinition, evolved: Struct, environment: Environment): void {
  for (const path of widenedPaths(table.schema, evolved, [])) {
    requireNoDependents(table, path, environment, "evolve");
    if (table.schema.fields.some((field) => field.name === path[0] && isGenerated(field)))
      throw new AnalysisException(
        "DELTA_GENERATED_COLUMNS_EXPR_TYPE_MISMATCH",
        `This write would widen the generated column ${quoteName(path[0])}. Cast its values, or leave it out.`,
      );
  }
}
