// Exact sums and means of decimals. They are native; only totals near 38 digits go through JavaScript.
import { ArithmeticException } from "../../../errors/index.js";
import { type Decimal, MAX_PRECISION, T } from "../../../types/index.js";
import { divideHalfUp, fitsPrecision, formatDecimal, pow10 } from "../../../values/index.js";
import type { Lowering } from "../../definition.js";
import { asType, literalSql } from "../../representation.js";
import { share, type Sql, sql, typedSql, type TypedSql } from "../../sql.js";

/** Ten billion values of this many digits still sum to a decimal. */
const SAFE_PRECISION = 28;
/** Spark averages in doubles where the result has no more digits than this. */
const DOUBLE_PRECISION = 15;

export function widenDecimal({ precision, scale }: Decimal, digits: number, fractionDigits: number): Decimal {
  return T.decimal(
    Math.min(precision + digits, MAX_PRECISION),
    Math.min(scale + fractionDigits, MAX_PRECISION),
  );
}

/** Divides a whole number by a positive one, rounding halves away from zero. */
export function roundedQuotient(dividend: Sql, divisor: Sql): Sql {
  return sql`((2 * ${dividend}::HUGEINT + sign(${dividend}) * ${divisor}) // (2 * ${divisor}))`;
}

function powerOfTen(digits: number, scale: number): Sql {
  return literalSql(pow10(digits), T.decimal(MAX_PRECISION, scale));
}

function unscaled(value: Sql): Sql {
  return sql`replace(${value}::VARCHAR, '.', '')::HUGEINT`;
}

/** Where an overflow must give null, the values that could cause one are set apart and added in JavaScript. */
function tolerantSum(value: TypedSql, type: Decimal, { aggregate, script }: Lowering): Sql {
  const isLarge = sql`abs(${value}) >= ${powerOfTen(SAFE_PRECISION, type.scale)}`;
  const small = typedSql(aggregate("sum", [value], { where: sql`NOT (${isLarge})` }), type);
  const large = typedSql(aggregate("list", [value], { where: isLarge }), T.array(value.type));
  const addAll = (start: bigint | null, rest: bigint[]): bigint | null => {
    const total = rest.reduce((sum, next) => sum + next, start ?? 0n);
    return fitsPrecision(total, type.precision) ? total : null;
  };
  const exact = script([small, large], type, addAll, { acceptsNull: true });
  return sql`CASE WHEN ${large} IS NULL THEN ${small} ELSE ${exact} END`;
}

export function decimalSum(value: TypedSql, strict: boolean, lowering: Lowering): Sql {
  const input = value.type as Decimal;
  const type = widenDecimal(input, 10, 0);
  return strict || input.precision <= SAFE_PRECISION
    ? asType(lowering.aggregate("sum", [value]), type)
    : tolerantSum(value, type, lowering);
}

function meanOutOfRange(mean: bigint, type: Decimal): ArithmeticException {
  return new ArithmeticException(
    "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
    `The mean ${formatDecimal(mean, type.scale)} does not fit "${type.sql()}". Use try_avg to get NULL instead.`,
  );
}

export function decimalMean(value: TypedSql, strict: boolean, lowering: Lowering): Sql {
  const input = value.type as Decimal;
  const type = widenDecimal(input, 4, 4);
  const count = typedSql(lowering.aggregate("count", [value]), T.long);
  const sum = decimalSum(value, strict, lowering);
  if (type.precision <= DOUBLE_PRECISION) {
    const mean = sql`${unscaled(sum)}::DOUBLE / ${count} / ${10 ** input.scale}`;
    return share(mean, (double) => lowering.cast(typedSql(double, T.double), type));
  }
  const factor = pow10(type.scale - input.scale);
  const divide = (total: bigint, rows: bigint): bigint | null => {
    const mean = divideHalfUp(total * factor, rows);
    if (fitsPrecision(mean, type.precision)) return mean;
    if (strict) throw meanOutOfRange(mean, type);
    return null;
  };
  return share(sum, (total) => {
    const exact = lowering.script([typedSql(total, widenDecimal(input, 10, 0)), count], type, divide);
    const digits = share(sql`${unscaled(total)} * ${factor}`, (scaled) => roundedQuotient(scaled, count));
    const native = sql`${asType(digits, T.decimal(MAX_PRECISION, 0))} * ${powerOfTen(0, type.scale)}`;
    return sql`CASE WHEN abs(${unscaled(total)}) >= ${pow10(33)} THEN ${exact} ELSE ${asType(native, type)} END`;
  });
}
