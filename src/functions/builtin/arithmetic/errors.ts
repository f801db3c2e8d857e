import { ArithmeticException } from "../../../errors/index.js";
import type { DataType } from "../../../types/index.js";

export function integerOverflow(expression: string, type: DataType, isBinary = false): ArithmeticException {
  const isSmall = type.kind === "byte" || type.kind === "short";
  return new ArithmeticException(
    isBinary && isSmall ? "BINARY_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW",
    `${expression} overflows "${type.sql()}". Use a wider type, or a try_ function to get NULL.`,
  );
}

export function decimalOverflow(value: string, type: DataType): ArithmeticException {
  return new ArithmeticException(
    "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
    `${value} does not fit into "${type.sql()}". Use a smaller scale, or a try_ function to get NULL.`,
    { parameters: { value } },
  );
}

export function divisionByZero(): ArithmeticException {
  return new ArithmeticException("DIVIDE_BY_ZERO", "Division by zero. Use try_divide to get NULL instead.");
}

export function remainderByZero(): ArithmeticException {
  return new ArithmeticException("REMAINDER_BY_ZERO", "Remainder by zero. Use try_mod to get NULL instead.");
}
