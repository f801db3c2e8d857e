import { AnalysisException, quoteName } from "../../../errors/index.js";
import { type Call, literal, type Typed } from "../../../plan/index.js";
import {
  type DataType,
  type Decimal,
  decimalFor,
  isFloating,
  isIntegral,
  isNumeric,
  MAX_PRECISION,
  T,
} from "../../../types/index.js";
import {
  castValue,
  exactOfDouble,
  nearestDouble,
  nearestFloat,
  rescale,
  roundExact,
  type Rounding,
} from "../../../values/index.js";
import { movePoint, roundedUnits } from "../../cast-numbers.js";
import { constantValue } from "../../constant.js";
import {
  type Analysis,
  defineFunction,
  type Description,
  type Evaluator,
  type FunctionDefinition,
  type Lowering,
  type Operand,
} from "../../definition.js";
import { wrapInteger } from "../../integers.js";
import { orElse } from "../../nulls.js";
import { asType, literalSql, tryAsType } from "../../representation.js";
import { raw, type Sql, sql, typedSql } from "../../sql.js";
import { wholeDigits } from "../arithmetic/decimal-types.js";
import { integerOverflow } from "../arithmetic/errors.js";
import { fitDecimalResult } from "../arithmetic/operation.js";
import { alwaysNullable } from "../signatures.js";

/** The powers of ten that a double holds exactly, with room to spare. */
const MAX_NATIVE_PLACES = 14;

function roundedType(type: DataType, places: number): DataType {
  if (type.kind !== "decimal") return type;
  const whole = wholeDigits(type) + 1;
  const scale = Math.max(Math.min(type.scale, places), 0);
  return T.decimal(Math.min(Math.max(whole + scale, 1 - places), MAX_PRECISION), scale);
}

function placesOf([, scale]: readonly Typed[]): number {
  return Number((scale && constantValue(scale)) ?? 0);
}

function evaluator({ args, type, settings }: Call, direction: Rounding): Evaluator {
  const places = placesOf(args);
  const source = args[0].type;
  return (value: number | bigint) => {
    if (isFloating(type)) {
      if (!Number.isFinite(value)) return value;
      const result = roundExact(exactOfDouble(value as number), places, direction);
      return type.kind === "float" ? nearestFloat(result) : nearestDouble(result);
    }
    const scale = source.kind === "decimal" ? source.scale : 0;
    const result = roundExact({ unscaled: BigInt(value), scale }, places, direction);
    if (type.kind === "decimal") return fitDecimalResult(result, type, "ansi");
    const whole = rescale(result, 0);
    const low = wrapInteger(whole, type);
    if (settings.ansi && BigInt(low) !== whole) throw integerOverflow(`Rounding ${value}`, type);
    return low;
  };
}

function roundDecimal(value: Sql, type: Decimal, direction: Rounding): Sql {
  if (direction === "up") return tryAsType(value, type);
  const step = literalSql(1n, type);
  const nearest = tryAsType(value, type);
  const cut = tryAsType(sql`trunc(${value}, ${type.scale})`, type);
  if (direction === "floor") return sql`CASE WHEN ${cut} > ${value} THEN ${cut} - ${step} ELSE ${cut} END`;
  if (direction === "ceil") return sql`CASE WHEN ${cut} < ${value} THEN ${cut} + ${step} ELSE ${cut} END`;
  // At a tie, and only then, the value is as far from the cut as from the nearest.
  return sql`CASE WHEN ${value} - ${cut} = ${nearest} - ${value} AND ${cut} % (${step} + ${step}) = 0
    THEN ${cut} ELSE ${nearest} END`;
}

/** The engine's rounding, which gives null for the values that it leaves to the script. */
function roundNatively(value: Operand, places: number, direction: Rounding, type: DataType): Sql | undefined {
  if (Math.abs(places) > MAX_NATIVE_PLACES) return undefined;
  if (isFloating(type)) {
    const units = roundedUnits(asType(value, T.double), places, direction as "up" | "even");
    // Adding zero turns -0.0 into 0.0: Spark rounds by way of a decimal, which has one zero.
    return asType(sql`${movePoint(units, -places)} + 0.0`, type);
  }
  const hasRoom = (value.type as Decimal).precision < MAX_PRECISION - 1;
  if (type.kind !== "decimal" || places < 0 || !(hasRoom || direction === "up")) return undefined;
  return tryAsType(roundDecimal(value, type, direction), type);
}

function lowerRounding([value, scale]: readonly Operand[], lowering: Lowering, direction: Rounding): Sql {
  const { call, type } = lowering;
  if (scale?.constant === null) return literalSql(null, type);
  const places = placesOf(call.args);
  if (!isFloating(type) && places >= decimalFor(value.type).scale) return asType(value, type);
  const exact = lowering.script([value], type, evaluator(call, direction));
  const usual = roundNatively(value, places, direction, type);
  return usual ? orElse(usual, [value], exact) : exact;
}

function toNearest(direction: "up" | "even", entry: Description): FunctionDefinition {
  return defineFunction({
    ...entry,
    parameters: [
      { name: "col", type: "numeric" },
      { name: "scale", type: T.int, default: literal(0, T.int), constant: true },
    ],
    returns: (args) => ({ type: roundedType(args[0].type, placesOf(args)), nullable: true }),
    lower: (args, lowering) => lowerRounding(args, lowering, direction),
    evaluate: (call) => evaluator(call, direction),
  });
}

/** With a scale, `ceil` and `floor` work on decimals. */
function coerceScaled([value, scale]: readonly Typed[], { name, cast }: Analysis): Typed[] {
  if (scale.type.kind !== "integer" || typeof constantValue(scale) !== "number") {
    throw new AnalysisException(
      "NON_FOLDABLE_ARGUMENT",
      `The scale of ${quoteName(name)} must be a constant "INT" that is not null.`,
    );
  }
  if (isNumeric(value.type)) return [cast(value, decimalFor(value.type)), scale];
  return [["string", "void"].includes(value.type.kind) ? cast(value, T.decimal(38, 18)) : value, scale];
}

function toWhole(
  direction: "ceil" | "floor",
  entry: Pick<FunctionDefinition, "aliases" | "doc" | "examples">,
): FunctionDefinition {
  return defineFunction({
    ...entry,
    name: direction,
    parameters: [
      { name: "col", type: [T.double, "decimal", T.long] },
      { name: "scale", type: T.int, optional: true },
    ],
    coerce: (args, analysis) => (args.length === 2 ? coerceScaled(args, analysis) : args),
    returns(args) {
      const [{ type }, scale] = args;
      if (type.kind !== "decimal") return { type: T.long, nullable: true };
      return { type: scale || type.scale > 0 ? roundedType(type, placesOf(args)) : type, nullable: true };
    },
    display: (args, { name }) =>
      `${args.length === 1 && name === direction ? name.toUpperCase() : name}(${args.join(", ")})`,
    lower([value, scale], lowering) {
      if (scale) return lowerRounding([value, scale], lowering, direction);
      if (isIntegral(value.type)) return value;
      const whole = sql`${raw(direction)}(${value})`;
      if (value.type.kind === "decimal") return asType(whole, lowering.type);
      return lowering.cast(typedSql(whole, T.double), T.long, "legacy");
    },
    evaluate(call) {
      if (call.args[0].type.kind !== "double") return evaluator(call, direction);
      const options = { mode: "legacy", zone: call.settings.zone } as const;
      return (value: number) => castValue(Math[direction](value), T.double, T.long, options);
    },
  });
}

export const roundingFunctions: readonly FunctionDefinition[] = [
  toNearest("up", {
    name: "round",
    doc: "Rounds to `scale` places; a tie goes away from zero.",
    examples: [{ sql: "round(2.675D, 2)", result: 2.68 }],
  }),
  toNearest("even", {
    name: "bround",
    doc: "Rounds to `scale` places; a tie goes to the even digit.",
    examples: [{ sql: "bround(2.5D)", result: 2 }],
  }),
  toWhole("ceil", {
    aliases: ["ceiling"],
    doc: "Rounds up, to a whole number or to `scale` places.",
    examples: [{ sql: "ceil(1.2D)", result: 2 }],
  }),
  toWhole("floor", {
    doc: "Rounds down, to a whole number or to `scale` places.",
    examples: [{ sql: "floor(-1.2D)", result: -2 }],
  }),
  defineFunction({
    name: "rint",
    doc: "The nearest whole double; a tie goes to the even one.",
    parameters: [{ name: "col", type: T.double }],
    returns: alwaysNullable(T.double),
    lower: ([x]) =>
      sql`CASE WHEN abs(${x} - trunc(${x})) = 0.5 THEN 2 * round(${x} / 2) ELSE round(${x}) END`,
    examples: [{ sql: "rint(2.5)", result: 2 }],
  }),
];
