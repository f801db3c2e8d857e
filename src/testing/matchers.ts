import { DataFrame } from "../api/data-frame.js";
import type { DataType } from "../types/index.js";
import { assertDataFrameEqual, type DataFrameEqualOptions, type Rows } from "./assert-frames.js";
import { assertSchemaEqual, type SchemaEqualOptions } from "./assert-schemas.js";
import { PySparkAssertionError } from "./assertion-error.js";

/** The matchers as `expect(...)` has them, for TypeScript. */
export interface DataFrameMatchers {
  /** `assertDataFrameEqual` as a matcher. It must be awaited. */
  toEqualDataFrame(expected: Rows, options?: DataFrameEqualOptions): Promise<void>;
  /** `assertSchemaEqual` as a matcher. */
  toHaveSchema(expected: DataType | string, options?: SchemaEqualOptions): void;
}

interface MatcherResult {
  readonly pass: boolean;
  readonly message: () => string;
}

/** The message of a match shows only under `.not`. */
function matched(what: string): MatcherResult {
  return { pass: true, message: () => `Expected the ${what} to differ, but they match.` };
}

/** A query that fails is no mismatch, so `.not` must not pass on it. */
function mismatched(error: unknown): MatcherResult {
  if (error instanceof PySparkAssertionError) return { pass: false, message: () => error.message };
  throw error;
}

/** For vitest or Jest: `expect.extend(matchers)`. */
export const matchers = {
  toEqualDataFrame(actual: Rows, expected: Rows, options?: DataFrameEqualOptions): Promise<MatcherResult> {
    return assertDataFrameEqual(actual, expected, options).then(() => matched("rows"), mismatched);
  },

  toHaveSchema(
    actual: DataFrame | DataType,
    expected: DataType | string,
    options?: SchemaEqualOptions,
  ): MatcherResult {
    try {
      assertSchemaEqual(actual instanceof DataFrame ? actual.schema : actual, expected, options);
      return matched("schemas");
    } catch (error) {
      return mismatched(error);
    }
  },
};
