// Checks a MERGE and resolves its clauses, against the schema that the table will have afterwards.
import {
  analyzeExpression,
  asCondition,
  type Environment,
  findAttribute,
  requireRowLevel,
  unresolvedColumn,
} from "../analyzer/index.js";
import { requireDistinctNames } from "../delta/index.js";
import { AnalysisException, PySparkException, quoteNames } from "../errors/index.js";
import {
  type Attribute,
  contains,
  display,
  type Expression,
  isAggregate,
  isDeterministic,
  isRepeatable,
  schemaOf,
  type Typed,
} from "../plan/index.js";
import type { MergeClause } from "../sql/commands/index.js";
import { type DataType, type Struct, T } from "../types/index.js";
import { conform } from "../writer/assign.js";
import { Expressions } from "../writer/expressions.js";
import { findField, isImplicit, mergeSchemas } from "../writer/schema-merge.js";
import { insertedRow, type ResolvedAssignment, resolveValue, updatedRow } from "./assignments.js";

export interface MergeSides {
  readonly target: readonly Attribute[];
  readonly source: readonly Attribute[];
  readonly environment: Environment;
  readonly evolves: boolean;
}

/** A clause with its names resolved, and nothing else worked out. */
export interface WrittenClause extends Pick<MergeClause, "when" | "action"> {
  readonly condition?: Typed;
  readonly assignments: readonly ResolvedAssignment[] | "all";
}

export interface ResolvedClause extends Pick<MergeClause, "when" | "action"> {
  readonly condition?: Typed;
  /** The row that it writes; for a delete, the old one. */
  readonly row: readonly Typed[];
  /** The columns that it sets. */
  readonly assigned: readonly string[];
}

export interface ResolvedMerge {
  readonly schema: Struct;
  readonly condition: Typed;
  readonly clauses: readonly ResolvedClause[];
  /** The target's row, in `schema`. */
  readonly before: readonly Typed[];
}

type Match = NonNullable<ReturnType<typeof findAttribute>>;

const CLAUSE_NAMES = {
  matched: "MATCHED",
  notMatched: "NOT_MATCHED",
  notMatchedBySource: "NOT_MATCHED_BY_SOURCE",
} as const;

function checkClauseOrder(clauses: readonly MergeClause[]): void {
  if (clauses.length === 0)
    throw new AnalysisException("DELTA_MERGE_MISSING_WHEN", "A MERGE needs at least one WHEN clause.");
  clauses.forEach(({ when, condition }, index) => {
    if (condition || !clauses.slice(index + 1).some((later) => later.when === when)) return;
    const name = CLAUSE_NAMES[when];
    throw new AnalysisException(
      `DELTA_NON_LAST_${name}_CLAUSE_OMIT_CONDITION`,
      `Only the last WHEN ${name.replaceAll("_", " ")} clause may go without a condition; those after it would never apply.`,
    );
  });
}

function visibleIn(when: MergeClause["when"], { target, source }: MergeSides): readonly Attribute[] {
  return { matched: [...target, ...source], notMatched: source, notMatchedBySource: target }[when];
}

/** Gives a name that cannot be found Delta's condition, and says which side the clause sees. */
function inClause<Result>(place: string, resolve: () => Result): Result {
  try {
    return resolve();
  } catch (error) {
    if (!(error instanceof PySparkException) || !error.condition.startsWith("UNRESOLVED_COLUMN")) throw error;
    throw new AnalysisException(
      "DELTA_MERGE_UNRESOLVED_EXPRESSION",
      `In ${place}: ${error.message.replace(/^\[.*?\] /, "")}`,
      { parameters: error.parameters, cause: error },
    );
  }
}

function placeOf({ when, action }: MergeClause): string {
  const sees = {
    matched: "",
    notMatched: ", which sees only the source",
    notMatchedBySource: ", which sees only the target",
  }[when];
  return `the ${action.toUpperCase()} clause${sees}`;
}

function resolveCondition(
  expression: Expression,
  columns: readonly Attribute[],
  environment: Environment,
  clause: "JOIN" | "WHEN",
): Typed {
  const condition = asCondition(analyzeExpression(expression, columns, environment), clause);
  if (contains(condition, isAggregate))
    throw new AnalysisException(
      "DELTA_AGGREGATION_NOT_SUPPORTED",
      `A condition of MERGE cannot hold an aggregate, as in "${display(condition)}". Compute it in the source.`,
    );
  requireRowLevel(condition, "A condition of MERGE");
  if (isRepeatable(condition)) return condition;
  const [name, what] = isDeterministic(condition)
    ? ["DELTA_UNSUPPORTED_SUBQUERY", "a subquery"]
    : ["DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED", "a non-deterministic function"];
  throw new AnalysisException(
    name,
    `A condition of MERGE cannot hold ${what}, as in "${display(condition)}". Compute it in a column of the source.`,
  );
}

function starAssignments({ target, source, environment, evolves }: MergeSides): ResolvedAssignment[] {
  if (evolves) requireDistinctNames(schemaOf(source));
  return (evolves ? source : target).map(({ name }) => {
    const match = findAttribute([name], source, environment.settings);
    if (!match) throw unresolvedColumn([name], source);
    return { path: [name], value: match.attribute };
  });
}

function hasPath(type: DataType, [name, ...below]: readonly string[]): boolean {
  if (name === undefined) return true;
  const field = type.kind === "struct" ? findField(type, name) : undefined;
  return field !== undefined && hasPath(field.dataType, below);
}

function assignedPath(name: readonly string[], when: MergeClause["when"], sides: MergeSides): string[] {
  const { target, source, environment, evolves } = sides;
  const { settings } = environment;
  const alias = target.at(0)?.qualifier.at(-1);
  const bare =
    name.length > 1 && alias !== undefined && settings.sameName(name[0], alias) ? name.slice(1) : name;
  // Under schema evolution the source decides what the target lacks, be it a column or a field.
  const mayAdd = evolves && when !== "notMatchedBySource";
  const existing = (found: Match | undefined): Match | undefined =>
    found && hasPath(found.attribute.type, found.fields) ? found : undefined;
  const own = findAttribute(name, target, settings);
  const match = mayAdd ? (existing(own) ?? existing(findAttribute(bare, source, settings))) : own;
  if (match) return [match.attribute.name, ...match.fields];
  throw unresolvedColumn(name, target);
}

function resolveAssignments(clause: MergeClause, sides: MergeSides): ResolvedAssignment[] {
  if (clause.assignments === "all")
    return inClause(`${clause.action.toUpperCase()} *, which takes every column from the source`, () =>
      starAssignments(sides),
    );
  return clause.assignments.map(({ target, value }) => ({
    path: inClause(`the columns that ${clause.action.toUpperCase()} sets (${quoteNames(target)})`, () =>
      assignedPath(target, clause.when, sides),
    ),
    value: inClause(placeOf(clause), () =>
      resolveValue(value, visibleIn(clause.when, sides), sides.environment),
    ),
  }));
}

/** The part of a type that these paths lead to. */
function assignedPart(type: DataType, paths: readonly (readonly string[])[]): DataType {
  if (type.kind !== "struct" || paths.some((path) => path.length === 0)) return type;
  return T.struct(
    type.fields.flatMap((field) => {
      const inner = paths
        .filter(([first]) => first.toLowerCase() === field.name.toLowerCase())
        .map((path) => path.slice(1));
      return inner.length > 0 ? [field.with({ dataType: assignedPart(field.dataType, inner) })] : [];
    }),
  );
}

export function resolveAsWritten(
  on: Expression,
  given: readonly MergeClause[],
  sides: MergeSides,
): { condition: Typed; clauses: WrittenClause[] } {
  checkClauseOrder(given);
  if (sides.target.length === 0 && !sides.evolves)
    throw new AnalysisException(
      "DELTA_MERGE_INTO_EMPTY_SCHEMA_TARGET",
      "The target has no columns yet. Turn schema evolution on to give it the source's.",
    );
  const resolveIn = (
    place: string,
    when: MergeClause["when"],
    condition: Expression,
    clause: "JOIN" | "WHEN",
  ): Typed =>
    inClause(place, () => resolveCondition(condition, visibleIn(when, sides), sides.environment, clause));
  const condition = resolveIn("the search condition", "matched", on, "JOIN");
  const clauses = given.map((clause) => ({
    ...clause,
    condition: clause.condition && resolveIn(placeOf(clause), clause.when, clause.condition, "WHEN"),
    assignments: clause.assignments === "all" ? ("all" as const) : resolveAssignments(clause, sides),
  }));
  return { condition, clauses };
}

export function resolveMerge(
  on: Expression,
  given: readonly MergeClause[],
  sides: MergeSides & { readonly widens: boolean; readonly partitionColumns: readonly string[] },
): ResolvedMerge {
  const { target, source, environment, evolves, widens, partitionColumns } = sides;
  const { condition, clauses } = resolveAsWritten(on, given, sides);
  const assignments = clauses.map((clause, index) =>
    clause.assignments === "all" ? resolveAssignments(given[index], sides) : clause.assignments,
  );
  const paths = assignments
    .filter((_, index) => clauses[index].when !== "notMatchedBySource")
    .flat()
    .map(({ path }) => path);
  const current = schemaOf(target);
  const schema = evolves
    ? mergeSchemas(current, assignedPart(schemaOf(source), paths) as Struct, { casts: isImplicit, widens })
    : current;
  const before = conform(new Expressions(environment.settings), target, schema);
  const resolveClause = (clause: WrittenClause, index: number): ResolvedClause => {
    const { when, action } = clause;
    const rules = {
      schema,
      partitionColumns,
      environment,
      evolves,
      keepsFields: action === "update" && clause.assignments === "all",
    };
    const writtenRow = (): readonly Typed[] => {
      if (action === "delete") return before;
      return action === "insert"
        ? insertedRow(assignments[index], rules)
        : updatedRow(before, assignments[index], rules);
    };
    return {
      when,
      action,
      assigned: assignments[index]
        .filter(({ value }) => value !== "default")
        .map(({ path }) => path[0].toLowerCase()),
      condition: clause.condition,
      row: writtenRow(),
    };
  };
  return { schema, condition, before, clauses: clauses.map(resolveClause) };
}
