import {
  type DataType,
  decimalFor,
  isFloating,
  isNumeric,
  MAX_PRECISION,
  T,
  tightestType,
} from "../../types/index.js";

/** The type of a column in which inference met two types that are not nested. */
export function commonInferredType(a: DataType, b: DataType): DataType {
  const tightest = tightestType(a, b, false);
  if (tightest) return tightest;
  if (!isNumeric(a) || !isNumeric(b)) return T.string;
  if (isFloating(a) || isFloating(b)) return T.double;
  const [left, right] = [decimalFor(a), decimalFor(b)];
  const scale = Math.max(left.scale, right.scale);
  const precision = scale + Math.max(left.precision - left.scale, right.precision - right.scale);
  return precision > MAX_PRECISION ? T.double : T.decimal(precision, scale);
}
