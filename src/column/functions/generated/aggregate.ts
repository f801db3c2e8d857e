// Generated from the function registry by `npm run generate`. Do not edit.
import type { Column, ColumnOrLiteral } from "../../column.js";
import { type ColumnLike, invokeFunction } from "../../invoke.js";

/**
 * The number of rows in which no argument is null.
 * In SQL: `SELECT count(x) FROM VALUES 1, NULL AS t(x)`
 */
export function count(...col: (ColumnLike | readonly ColumnLike[])[]): Column;
export function count(...args: unknown[]): Column {
  return invokeFunction("count", args);
}

/**
 * The number of rows for which a condition is true.
 * In SQL: `SELECT count_if(x > 1) FROM VALUES 1, 2, 3 AS t(x)`
 */
export function count_if(col: ColumnLike): Column;
export function count_if(...args: unknown[]): Column {
  return invokeFunction("count_if", args);
}

/**
 * Whether all values are true, leaving out nulls.
 * In SQL: `SELECT bool_and(x) FROM VALUES true, false AS t(x)`
 */
export function bool_and(col: ColumnLike): Column;
export function bool_and(...args: unknown[]): Column {
  return invokeFunction("bool_and", args);
}

/**
 * Whether all values are true, leaving out nulls.
 * In SQL: `SELECT bool_and(x) FROM VALUES true, false AS t(x)`
 */
export function every(col: ColumnLike): Column;
export function every(...args: unknown[]): Column {
  return invokeFunction("every", args);
}

/**
 * Whether any value is true.
 * In SQL: `SELECT bool_or(x) FROM VALUES true, false AS t(x)`
 */
export function bool_or(col: ColumnLike): Column;
export function bool_or(...args: unknown[]): Column {
  return invokeFunction("bool_or", args);
}

/**
 * Whether any value is true.
 * In SQL: `SELECT bool_or(x) FROM VALUES true, false AS t(x)`
 */
export function some(col: ColumnLike): Column;
export function some(...args: unknown[]): Column {
  return invokeFunction("some", args);
}

/**
 * The bitwise AND of the values.
 * In SQL: `SELECT bit_and(x) FROM VALUES 3, 5 AS t(x)`
 */
export function bit_and(col: ColumnLike): Column;
export function bit_and(...args: unknown[]): Column {
  return invokeFunction("bit_and", args);
}

/**
 * The bitwise OR of the values.
 * In SQL: `SELECT bit_or(x) FROM VALUES 3, 5 AS t(x)`
 */
export function bit_or(col: ColumnLike): Column;
export function bit_or(...args: unknown[]): Column {
  return invokeFunction("bit_or", args);
}

/**
 * The bitwise XOR of the values.
 * In SQL: `SELECT bit_xor(x) FROM VALUES 3, 5 AS t(x)`
 */
export function bit_xor(col: ColumnLike): Column;
export function bit_xor(...args: unknown[]): Column {
  return invokeFunction("bit_xor", args);
}

/**
 * 1 where a cube, a rollup or a grouping set has summed over the column, otherwise 0.
 * In SQL: `SELECT grouping(x) AS g FROM VALUES 7 AS t(x) GROUP BY ROLLUP (x) ORDER BY g`
 */
export function grouping(col: ColumnLike): Column;
export function grouping(...args: unknown[]): Column {
  return invokeFunction("grouping", args);
}

/**
 * The `grouping` of each grouping column, as the bits of one number.
 * In SQL: `SELECT grouping_id() AS g FROM VALUES 7 AS t(x) GROUP BY CUBE (x) ORDER BY g`
 */
export function grouping_id(...cols: (ColumnLike | readonly ColumnLike[])[]): Column;
export function grouping_id(...args: unknown[]): Column {
  return invokeFunction("grouping_id", args);
}

/**
 * An estimate of the number of distinct values, with a relative standard deviation of `rsd` (0.05 unless given).
 * In SQL: `SELECT approx_count_distinct(x) FROM VALUES 1, 1, 2, NULL AS t(x)`
 */
export function approx_count_distinct(col: ColumnLike, rsd?: ColumnLike): Column;
export function approx_count_distinct(col: ColumnLike, keywords: { rsd?: ColumnLike }): Column;
export function approx_count_distinct(...args: unknown[]): Column {
  return invokeFunction("approx_count_distinct", args);
}

/**
 * The sum of the values.
 * In SQL: `SELECT sum(x) FROM VALUES 1, NULL, 2 AS t(x)`
 */
export function sum(col: ColumnLike): Column;
export function sum(...args: unknown[]): Column {
  return invokeFunction("sum", args);
}

/**
 * The sum of the values; null if it overflows.
 * In SQL: `SELECT try_sum(x) FROM VALUES 9223372036854775807, 1 AS t(x)`
 */
export function try_sum(col: ColumnLike): Column;
export function try_sum(...args: unknown[]): Column {
  return invokeFunction("try_sum", args);
}

/**
 * The product of the values, as a double.
 * In SQL: `SELECT product(x) FROM VALUES 2, NULL, 3 AS t(x)`
 */
export function product(col: ColumnLike): Column;
export function product(...args: unknown[]): Column {
  return invokeFunction("product", args);
}

/**
 * The mean of the values that are not null.
 * In SQL: `SELECT avg(x) FROM VALUES 1, NULL, 2 AS t(x)`
 */
export function avg(col: ColumnLike): Column;
export function avg(...args: unknown[]): Column {
  return invokeFunction("avg", args);
}

/**
 * The mean of the values; null if it overflows.
 * In SQL: `SELECT try_avg(x) FROM VALUES 1, 2 AS t(x)`
 */
export function try_avg(col: ColumnLike): Column;
export function try_avg(...args: unknown[]): Column {
  return invokeFunction("try_avg", args);
}

/**
 * The smallest value.
 * In SQL: `SELECT min(x) FROM VALUES 1, NULL, 3 AS t(x)`
 */
export function min(col: ColumnLike): Column;
export function min(...args: unknown[]): Column {
  return invokeFunction("min", args);
}

/**
 * The largest value.
 * In SQL: `SELECT max(x) FROM VALUES 1, NULL, 3 AS t(x)`
 */
export function max(col: ColumnLike): Column;
export function max(...args: unknown[]): Column {
  return invokeFunction("max", args);
}

/**
 * The value in the row where `ord` is smallest.
 * In SQL: `SELECT min_by(x, y) FROM VALUES ('a', 1), ('b', 2) AS t(x, y)`
 */
export function min_by(col: ColumnLike, ord: ColumnLike): Column;
export function min_by(...args: unknown[]): Column {
  return invokeFunction("min_by", args);
}

/**
 * The value in the row where `ord` is largest.
 * In SQL: `SELECT max_by(x, y) FROM VALUES ('a', 1), ('b', 2) AS t(x, y)`
 */
export function max_by(col: ColumnLike, ord: ColumnLike): Column;
export function max_by(...args: unknown[]): Column {
  return invokeFunction("max_by", args);
}

/**
 * The first value, or the first that is not null.
 * In SQL: `SELECT first(x, true) FROM VALUES NULL, 7, 8, NULL AS t(x)`
 */
export function first(col: ColumnLike, ignorenulls?: ColumnLike): Column;
export function first(col: ColumnLike, keywords: { ignorenulls?: ColumnLike }): Column;
export function first(...args: unknown[]): Column {
  return invokeFunction("first", args);
}

/**
 * The last value, or the last that is not null.
 * In SQL: `SELECT last(x, true) FROM VALUES NULL, 7, 8, NULL AS t(x)`
 */
export function last(col: ColumnLike, ignorenulls?: ColumnLike): Column;
export function last(col: ColumnLike, keywords: { ignorenulls?: ColumnLike }): Column;
export function last(...args: unknown[]): Column {
  return invokeFunction("last", args);
}

/**
 * The same as `first`.
 * In SQL: `SELECT first_value(x, true) FROM VALUES NULL, 7, 8, NULL AS t(x)`
 */
export function first_value(col: ColumnLike, ignoreNulls?: ColumnLike): Column;
export function first_value(col: ColumnLike, keywords: { ignoreNulls?: ColumnLike }): Column;
export function first_value(...args: unknown[]): Column {
  return invokeFunction("first_value", args);
}

/**
 * The same as `last`.
 * In SQL: `SELECT last_value(x, true) FROM VALUES NULL, 7, 8, NULL AS t(x)`
 */
export function last_value(col: ColumnLike, ignoreNulls?: ColumnLike): Column;
export function last_value(col: ColumnLike, keywords: { ignoreNulls?: ColumnLike }): Column;
export function last_value(...args: unknown[]): Column {
  return invokeFunction("last_value", args);
}

/**
 * The value of some row, or of some row where it is not null.
 * In SQL: `SELECT any_value(x, true) FROM VALUES NULL, 7, 8, NULL AS t(x)`
 */
export function any_value(col: ColumnLike, ignoreNulls?: ColumnLike): Column;
export function any_value(col: ColumnLike, keywords: { ignoreNulls?: ColumnLike }): Column;
export function any_value(...args: unknown[]): Column {
  return invokeFunction("any_value", args);
}

/**
 * An array of the values that are not null.
 * In SQL: `SELECT collect_list(x) FROM VALUES 2, NULL, 1, 2 AS t(x)`
 */
export function collect_list(col: ColumnLike): Column;
export function collect_list(...args: unknown[]): Column {
  return invokeFunction("collect_list", args);
}

/**
 * An array of the values that are not null.
 * In SQL: `SELECT collect_list(x) FROM VALUES 2, NULL, 1, 2 AS t(x)`
 */
export function array_agg(col: ColumnLike): Column;
export function array_agg(...args: unknown[]): Column {
  return invokeFunction("array_agg", args);
}

/**
 * An array of the distinct values that are not null, in no promised order.
 * In SQL: `SELECT collect_set(x) FROM VALUES 2, NULL, 2 AS t(x)`
 */
export function collect_set(col: ColumnLike): Column;
export function collect_set(...args: unknown[]): Column {
  return invokeFunction("collect_set", args);
}

/**
 * The values that are not null, joined with a delimiter. In SQL, WITHIN GROUP gives their order.
 * A string for `delimiter` is text, not a column's name.
 * In SQL: `SELECT listagg(x, '-') WITHIN GROUP (ORDER BY x) FROM VALUES 'b', NULL, 'a' AS t(x)`
 */
export function listagg(col: ColumnLike, delimiter?: ColumnOrLiteral): Column;
export function listagg(col: ColumnLike, keywords: { delimiter?: ColumnOrLiteral }): Column;
export function listagg(...args: unknown[]): Column {
  return invokeFunction("listagg", args);
}

/**
 * The values that are not null, joined with a delimiter. In SQL, WITHIN GROUP gives their order.
 * A string for `delimiter` is text, not a column's name.
 * In SQL: `SELECT listagg(x, '-') WITHIN GROUP (ORDER BY x) FROM VALUES 'b', NULL, 'a' AS t(x)`
 */
export function string_agg(col: ColumnLike, delimiter?: ColumnOrLiteral): Column;
export function string_agg(col: ColumnLike, keywords: { delimiter?: ColumnOrLiteral }): Column;
export function string_agg(...args: unknown[]): Column {
  return invokeFunction("string_agg", args);
}

/**
 * The sample variance.
 * In SQL: `SELECT var_samp(x) FROM VALUES 1, 5 AS t(x)`
 */
export function var_samp(col: ColumnLike): Column;
export function var_samp(...args: unknown[]): Column {
  return invokeFunction("var_samp", args);
}

/**
 * The sample variance.
 * In SQL: `SELECT var_samp(x) FROM VALUES 1, 5 AS t(x)`
 */
export function variance(col: ColumnLike): Column;
export function variance(...args: unknown[]): Column {
  return invokeFunction("variance", args);
}

/**
 * The population variance.
 * In SQL: `SELECT var_pop(x) FROM VALUES 1, 5 AS t(x)`
 */
export function var_pop(col: ColumnLike): Column;
export function var_pop(...args: unknown[]): Column {
  return invokeFunction("var_pop", args);
}

/**
 * The sample standard deviation.
 * In SQL: `SELECT stddev_samp(x) FROM VALUES 1, 5 AS t(x)`
 */
export function stddev_samp(col: ColumnLike): Column;
export function stddev_samp(...args: unknown[]): Column {
  return invokeFunction("stddev_samp", args);
}

/**
 * The sample standard deviation.
 * In SQL: `SELECT stddev_samp(x) FROM VALUES 1, 5 AS t(x)`
 */
export function stddev(col: ColumnLike): Column;
export function stddev(...args: unknown[]): Column {
  return invokeFunction("stddev", args);
}

/**
 * The sample standard deviation.
 * In SQL: `SELECT stddev_samp(x) FROM VALUES 1, 5 AS t(x)`
 */
export function std(col: ColumnLike): Column;
export function std(...args: unknown[]): Column {
  return invokeFunction("std", args);
}

/**
 * The population standard deviation.
 * In SQL: `SELECT stddev_pop(x) FROM VALUES 1, 5 AS t(x)`
 */
export function stddev_pop(col: ColumnLike): Column;
export function stddev_pop(...args: unknown[]): Column {
  return invokeFunction("stddev_pop", args);
}

/**
 * The population skewness.
 * In SQL: `SELECT skewness(x) FROM VALUES 1, 5 AS t(x)`
 */
export function skewness(col: ColumnLike): Column;
export function skewness(...args: unknown[]): Column {
  return invokeFunction("skewness", args);
}

/**
 * The population's excess kurtosis.
 * In SQL: `SELECT kurtosis(x) FROM VALUES 1, 5 AS t(x)`
 */
export function kurtosis(col: ColumnLike): Column;
export function kurtosis(...args: unknown[]): Column {
  return invokeFunction("kurtosis", args);
}

/**
 * The population covariance.
 * In SQL: `SELECT covar_pop(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function covar_pop(col1: ColumnLike, col2: ColumnLike): Column;
export function covar_pop(...args: unknown[]): Column {
  return invokeFunction("covar_pop", args);
}

/**
 * The sample covariance.
 * In SQL: `SELECT covar_samp(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function covar_samp(col1: ColumnLike, col2: ColumnLike): Column;
export function covar_samp(...args: unknown[]): Column {
  return invokeFunction("covar_samp", args);
}

/**
 * Pearson's correlation coefficient.
 * In SQL: `SELECT corr(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function corr(col1: ColumnLike, col2: ColumnLike): Column;
export function corr(...args: unknown[]): Column {
  return invokeFunction("corr", args);
}

/**
 * The number of rows in which neither value is null.
 * In SQL: `SELECT regr_count(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_count(y: ColumnLike, x: ColumnLike): Column;
export function regr_count(...args: unknown[]): Column {
  return invokeFunction("regr_count", args);
}

/**
 * The mean of `x` over the rows in which neither value is null.
 * In SQL: `SELECT regr_avgx(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_avgx(y: ColumnLike, x: ColumnLike): Column;
export function regr_avgx(...args: unknown[]): Column {
  return invokeFunction("regr_avgx", args);
}

/**
 * The mean of `y` over the rows in which neither value is null.
 * In SQL: `SELECT regr_avgy(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_avgy(y: ColumnLike, x: ColumnLike): Column;
export function regr_avgy(...args: unknown[]): Column {
  return invokeFunction("regr_avgy", args);
}

/**
 * The sum of the squared deviations of `x`.
 * In SQL: `SELECT regr_sxx(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_sxx(y: ColumnLike, x: ColumnLike): Column;
export function regr_sxx(...args: unknown[]): Column {
  return invokeFunction("regr_sxx", args);
}

/**
 * The sum of the squared deviations of `y`.
 * In SQL: `SELECT regr_syy(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_syy(y: ColumnLike, x: ColumnLike): Column;
export function regr_syy(...args: unknown[]): Column {
  return invokeFunction("regr_syy", args);
}

/**
 * The sum of the products of the deviations of `x` and `y`.
 * In SQL: `SELECT regr_sxy(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_sxy(y: ColumnLike, x: ColumnLike): Column;
export function regr_sxy(...args: unknown[]): Column {
  return invokeFunction("regr_sxy", args);
}

/**
 * The slope of the least-squares line.
 * In SQL: `SELECT regr_slope(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_slope(y: ColumnLike, x: ColumnLike): Column;
export function regr_slope(...args: unknown[]): Column {
  return invokeFunction("regr_slope", args);
}

/**
 * The intercept of the least-squares line.
 * In SQL: `SELECT regr_intercept(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_intercept(y: ColumnLike, x: ColumnLike): Column;
export function regr_intercept(...args: unknown[]): Column {
  return invokeFunction("regr_intercept", args);
}

/**
 * The least-squares line's coefficient of determination.
 * In SQL: `SELECT regr_r2(y, x) FROM VALUES (1, 3), (3, 7), (5, NULL) AS t(x, y)`
 */
export function regr_r2(y: ColumnLike, x: ColumnLike): Column;
export function regr_r2(...args: unknown[]): Column {
  return invokeFunction("regr_r2", args);
}

/**
 * The value at a fraction of the sorted values, or at each of an array of fractions, interpolated. Each row counts `frequency` times.
 * In SQL: `SELECT percentile(x, array(0.25, 1)) FROM VALUES 0, 10 AS t(x)`
 */
export function percentile(col: ColumnLike, percentage: ColumnLike, frequency?: ColumnLike): Column;
export function percentile(
  col: ColumnLike,
  keywords: { percentage: ColumnLike; frequency?: ColumnLike },
): Column;
export function percentile(
  col: ColumnLike,
  percentage: ColumnLike,
  keywords: { frequency?: ColumnLike },
): Column;
export function percentile(...args: unknown[]): Column {
  return invokeFunction("percentile", args);
}

/**
 * The middle value, or the mean of the two in the middle.
 * In SQL: `SELECT median(x) FROM VALUES 1, 2, 4, 9 AS t(x)`
 */
export function median(col: ColumnLike): Column;
export function median(...args: unknown[]): Column {
  return invokeFunction("median", args);
}

/**
 * The smallest value that reaches a fraction of the values. It is estimated as in Spark from `accuracy` / 2 rows on, and exact from 50,000.
 * In SQL: `SELECT percentile_approx(x, 0.5) FROM VALUES 1, 2, 4, 9 AS t(x)`
 */
export function percentile_approx(col: ColumnLike, percentage: ColumnLike, accuracy?: ColumnLike): Column;
export function percentile_approx(
  col: ColumnLike,
  keywords: { percentage: ColumnLike; accuracy?: ColumnLike },
): Column;
export function percentile_approx(
  col: ColumnLike,
  percentage: ColumnLike,
  keywords: { accuracy?: ColumnLike },
): Column;
export function percentile_approx(...args: unknown[]): Column {
  return invokeFunction("percentile_approx", args);
}

/**
 * The smallest value that reaches a fraction of the values. It is estimated as in Spark from `accuracy` / 2 rows on, and exact from 50,000.
 * In SQL: `SELECT percentile_approx(x, 0.5) FROM VALUES 1, 2, 4, 9 AS t(x)`
 */
export function approx_percentile(col: ColumnLike, percentage: ColumnLike, accuracy?: ColumnLike): Column;
export function approx_percentile(
  col: ColumnLike,
  keywords: { percentage: ColumnLike; accuracy?: ColumnLike },
): Column;
export function approx_percentile(
  col: ColumnLike,
  percentage: ColumnLike,
  keywords: { accuracy?: ColumnLike },
): Column;
export function approx_percentile(...args: unknown[]): Column {
  return invokeFunction("approx_percentile", args);
}

/**
 * The most frequent value that is not null. Of several, any is given, or with `deterministic` the smallest.
 * In SQL: `SELECT mode(x) FROM VALUES 1, 2, 2 AS t(x)`
 */
export function mode(col?: ColumnLike, deterministic?: ColumnLike): Column;
export function mode(keywords: { col?: ColumnLike; deterministic?: ColumnLike }): Column;
export function mode(col: ColumnLike, keywords: { deterministic?: ColumnLike }): Column;
export function mode(...args: unknown[]): Column {
  return invokeFunction("mode", args);
}

/**
 * A histogram of up to `nBins` bins of uneven width, each with its centre `x` and its height `y`.
 * In SQL: `SELECT histogram_numeric(x, 2)[0] FROM VALUES 1, 3, 20 AS t(x)`
 */
export function histogram_numeric(col: ColumnLike, nBins: ColumnLike): Column;
export function histogram_numeric(...args: unknown[]): Column {
  return invokeFunction("histogram_numeric", args);
}

/**
 * A bitmap in which the bits at these positions are set.
 * In SQL: `SELECT bitmap_count(bitmap_construct_agg(x)) FROM VALUES 0, 9, 9 AS t(x)`
 */
export function bitmap_construct_agg(col: ColumnLike): Column;
export function bitmap_construct_agg(...args: unknown[]): Column {
  return invokeFunction("bitmap_construct_agg", args);
}

/**
 * The union of bitmaps.
 * In SQL: `SELECT bitmap_count(bitmap_or_agg(x)) FROM VALUES X'03', X'06' AS t(x)`
 */
export function bitmap_or_agg(col: ColumnLike): Column;
export function bitmap_or_agg(...args: unknown[]): Column {
  return invokeFunction("bitmap_or_agg", args);
}

/**
 * The intersection of bitmaps.
 * In SQL: `SELECT bitmap_count(bitmap_and_agg(x)) FROM VALUES X'03', X'06' AS t(x)`
 */
export function bitmap_and_agg(col: ColumnLike): Column;
export function bitmap_and_agg(...args: unknown[]): Column {
  return invokeFunction("bitmap_and_agg", args);
}

/**
 * Which bitmap a number belongs in.
 * In SQL: `bitmap_bucket_number(32769)`
 */
export function bitmap_bucket_number(col: ColumnLike): Column;
export function bitmap_bucket_number(...args: unknown[]): Column {
  return invokeFunction("bitmap_bucket_number", args);
}

/**
 * A number's position in its bitmap.
 * In SQL: `bitmap_bit_position(32769)`
 */
export function bitmap_bit_position(col: ColumnLike): Column;
export function bitmap_bit_position(...args: unknown[]): Column {
  return invokeFunction("bitmap_bit_position", args);
}

/**
 * The number of bits that are set in a bitmap.
 * In SQL: `bitmap_count(X'0F')`
 */
export function bitmap_count(col: ColumnLike): Column;
export function bitmap_count(...args: unknown[]): Column {
  return invokeFunction("bitmap_count", args);
}
