// input_file_name and its kin take no arguments, but need the file of the row. This hands it to them.
import { AnalysisException, notSupported } from "../../errors/index.js";
import {
  type Attribute,
  build,
  expressionsOf,
  fieldAccess,
  findAll,
  inputsOf,
  isMetadataColumn,
  literal,
  mapExpressions,
  newAttribute,
  type Relation,
  replace,
  type Typed,
  visibleAndHidden,
  withInputs,
} from "../../plan/index.js";
import { type Struct, T } from "../../types/index.js";
import { isCached } from "../cache.js";
import { rewrite } from "./rewrite.js";

/** The fields of `_metadata` that the functions give. */
const FIELDS: ReadonlyMap<string, string> = new Map([
  ["input_file_name", "file_path"],
  ["input_file_block_start", "file_block_start"],
  ["input_file_block_length", "file_block_length"],
]);

function fieldWanted(node: Typed): string | undefined {
  return node.kind === "call" && node.args.length === 0 ? FIELDS.get(node.definition.name) : undefined;
}

function fromScan(scan: Relation, field: string, column: Attribute): Relation {
  const metadata = visibleAndHidden(scan).findLast(isMetadataColumn);
  const ordinal = metadata ? (metadata.type as Struct).names.indexOf(field) : -1;
  if (!metadata || ordinal < 0) throw notSupported("Asking this source for the file of a row");
  const widened = { ...scan, output: [...scan.output.filter(({ id }) => id !== metadata.id), metadata] };
  return build.project(widened, [
    ...scan.output.map(build.kept),
    { attribute: column, expression: fieldAccess(metadata, ordinal) },
  ]);
}

/** The relation with `column` added last. Undefined where its rows come from no file. */
function withFileField(relation: Relation, field: string, column: Attribute): Relation | undefined {
  if (relation.kind === "scan") return fromScan(relation, field, column);
  if (relation.kind === "aggregate" || (relation.kind === "setOperation" && relation.operator !== "union"))
    return undefined;
  const inputs = inputsOf(relation);
  const widened = inputs.map((input) => withFileField(input, field, column));
  const count = widened.filter(Boolean).length;
  if (count === 0) return undefined;
  if (relation.kind === "join" && count > 1) {
    throw new AnalysisException(
      "MULTI_SOURCES_UNSUPPORTED_FOR_EXPRESSION",
      "Both sides of the join come from files. Add the file's name as a column before joining.",
    );
  }
  const none = { attribute: column, expression: literal(null, column.type) };
  const filled = inputs.map(
    (input, index) => widened[index] ?? (relation.kind === "join" ? input : build.withColumn(input, none)),
  );
  const result = { ...withInputs(relation, filled), output: [...relation.output, column] };
  return result.kind === "project" ? { ...result, expressions: [...result.expressions, column] } : result;
}

function bindInputFile(given: Relation): Relation {
  if (!("input" in given)) return given;
  const calls = findAll(expressionsOf(given), (node) => fieldWanted(node) !== undefined);
  let relation: Relation = given;
  for (const field of new Set(calls.map((call) => fieldWanted(call)!))) {
    const column = newAttribute(field, field === "file_path" ? T.string : T.long);
    const input = withFileField(inputsOf(relation)[0], field, column);
    if (!input) continue;
    relation = mapExpressions(withInputs(relation, [input]), (root) =>
      replace(root, (node) =>
        node.kind === "call" && fieldWanted(node) === field ? { ...node, args: [column] } : undefined,
      ),
    );
  }
  return relation;
}

export function bindInputFiles(root: Relation): Relation {
  return rewrite(root, bindInputFile, isCached);
}
