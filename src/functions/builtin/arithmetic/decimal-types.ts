// The precision and scale of decimal arithmetic.
import type { Settings } from "../../../settings/settings.js";
import { type Decimal, MAX_PRECISION, T } from "../../../types/index.js";

export type DecimalRule = (a: Decimal, b: Decimal, settings: Settings) => Decimal;

const LEAST_KEPT_SCALE = 6;

export function wholeDigits({ precision, scale }: Decimal): number {
  return precision - scale;
}

function allowsPrecisionLoss(settings: Settings): boolean {
  return settings.value("spark.sql.decimalOperations.allowPrecisionLoss");
}

/** Past 38 digits the fraction gives way, down to six places. */
function bounded(whole: number, scale: number, settings: Settings): Decimal {
  if (whole + scale <= MAX_PRECISION) return T.decimal(whole + scale, scale);
  const kept = allowsPrecisionLoss(settings)
    ? Math.max(MAX_PRECISION - whole, Math.min(scale, LEAST_KEPT_SCALE))
    : Math.min(scale, MAX_PRECISION);
  return T.decimal(MAX_PRECISION, kept);
}

export const sumType: DecimalRule = (a, b, settings) =>
  bounded(Math.max(wholeDigits(a), wholeDigits(b)) + 1, Math.max(a.scale, b.scale), settings);

export const productType: DecimalRule = (a, b, settings) =>
  bounded(wholeDigits(a) + wholeDigits(b) + 1, a.scale + b.scale, settings);

export const remainderType: DecimalRule = (a, b, settings) =>
  bounded(Math.min(wholeDigits(a), wholeDigits(b)), Math.max(a.scale, b.scale), settings);

export const quotientType: DecimalRule = (a, b, settings) => {
  const whole = wholeDigits(a) + b.scale;
  const scale = Math.max(LEAST_KEPT_SCALE, a.scale + b.precision + 1);
  if (allowsPrecisionLoss(settings)) return bounded(whole, scale, settings);
  const fraction = Math.min(scale, MAX_PRECISION);
  const excess = Math.min(whole, MAX_PRECISION) + fraction - MAX_PRECISION;
  return excess > 0
    ? T.decimal(MAX_PRECISION, fraction - Math.floor(excess / 2) - 1)
    : bounded(whole, fraction, settings);
};
