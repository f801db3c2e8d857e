// Numbers to and from text by a format. `to_char` takes dates and binaries too.
import { AnalysisException, IllegalArgumentException, showValue } from "../../../errors/index.js";
import type { Call, Typed } from "../../../plan/index.js";
import { type DataType, decimalFor, isDatetime, isNumeric, T } from "../../../types/index.js";
import { constantValue } from "../../constant.js";
import { type Analysis, defineFunction, type FunctionDefinition } from "../../definition.js";
import { alwaysNullable, stringLiteral, stringParameter } from "../signatures.js";
import { type NumberFormat, parseNumberFormat, readNumber, writeNumber } from "./number-format.js";
import { isBinary } from "./text.js";

const TEXT_AND_FORMAT = [stringParameter("col"), stringParameter("format", { constant: true })];

function formatOf([, format]: readonly Typed[]): NumberFormat | undefined {
  const text = constantValue(format) as string | null;
  return text === null ? undefined : parseNumberFormat(text);
}

function parsedType(args: readonly Typed[]): DataType {
  const { precision = 10, scale = 0 } = formatOf(args) ?? {};
  return T.decimal(precision, scale);
}

function throwMismatch(text: string, format: string): never {
  throw new IllegalArgumentException(
    "INVALID_FORMAT.MISMATCH_INPUT",
    `${showValue(text)} does not fit the format ${showValue(format)}. Use try_to_number to get null instead.`,
    { parameters: { input: text, format } },
  );
}

function binaryFormatOf(format: Typed): string {
  const name = constantValue(format);
  if (typeof name !== "string")
    throw new AnalysisException("NON_FOLDABLE_ARGUMENT", "The format of a binary must be a constant string.");
  if (["base64", "hex", "utf-8"].includes(name.toLowerCase())) return name.toLowerCase();
  throw new AnalysisException(
    "INVALID_PARAMETER_VALUE.BINARY_FORMAT",
    `The format of a binary must be base64, hex or utf-8, but is ${showValue(name)}.`,
  );
}

function expandToChar([value, format]: readonly Typed[], { call, cast }: Analysis): Typed {
  if (isDatetime(value.type)) return call("date_format", value, format);
  if (!isBinary(value))
    return call(
      "format decimal",
      isNumeric(value.type) ? cast(value, decimalFor(value.type)) : value,
      format,
    );
  const name = binaryFormatOf(format);
  return name === "utf-8" ? call("decode", value, stringLiteral(name)) : call(name, value);
}

/** Spark names the column after the function that does the work. */
function displayToChar(
  [value, format]: readonly string[],
  { name, args }: Pick<Call, "name" | "args">,
): string {
  if (isDatetime(args[0].type)) return `date_format(${value}, ${format})`;
  if (!isBinary(args[0])) return `to_char(${value}, ${format})`;
  const encoding = binaryFormatOf(args[1]);
  const [worker, operands] = encoding === "utf-8" ? ["decode", `${value}, ${format}`] : [encoding, value];
  return `${name === "to_varchar" ? name : worker}(${operands})`;
}

export const toNumberFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: "to_number",
    doc: "The decimal that a string spells in a format such as `S$9,999.99`.",
    parameters: TEXT_AND_FORMAT,
    returns: parsedType,
    evaluate({ args }) {
      const format = formatOf(args)!;
      return (text: string, source: string) => readNumber(text, format) ?? throwMismatch(text, source);
    },
    examples: [{ sql: "to_number('$1,234.5', '$9,999.99')", result: "1234.50" }],
  }),
  defineFunction({
    name: "try_to_number",
    doc: "As `to_number`, but null where the string does not fit the format.",
    parameters: TEXT_AND_FORMAT,
    returns: (args) => alwaysNullable(parsedType(args)),
    evaluate({ args }) {
      const format = formatOf(args)!;
      return (text: string) => readNumber(text, format) ?? null;
    },
    examples: [{ sql: "try_to_number('n/a', '999')", result: null }],
  }),
  defineFunction({
    name: "to_char",
    aliases: ["to_varchar"],
    doc: "A number in a format such as `9,999.99`, a date or timestamp by a pattern, or a binary as `base64`, `hex` or `utf-8`.",
    parameters: [{ name: "col", type: "any" }, stringParameter("format")],
    expand: expandToChar,
    display: displayToChar,
    examples: [{ sql: "to_char(1234.5, '9,999.99')", result: "1,234.50" }],
  }),
  defineFunction({
    name: "format decimal",
    parameters: [{ name: "col", type: "decimal" }, stringParameter("format", { constant: true })],
    returns: (args) => (formatOf(args) ? T.string : alwaysNullable(T.string)),
    evaluate({ args }) {
      const format = formatOf(args)!;
      const { scale } = decimalFor(args[0].type);
      return (unscaled: bigint) => writeNumber(unscaled, scale, format);
    },
  }),
];
