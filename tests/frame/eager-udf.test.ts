// Whether Spark 4.1 lets a null reach a Python UDF was tried for each of these.
import { functions as F } from "lakeframe";
import { expect, test } from "vitest";
import { condition, newSession, sortedRows } from "../support/session.js";

const upper = F.udf((text) => text.toUpperCase());
const s = F.col("s");
const guarded = F.when(s.isNotNull(), upper(s));
const isA = upper(s).equalTo("A");

function texts(eager = true) {
  return newSession({ "lakeframe.udf.eager": eager }).createDataFrame([["a"], [null]], "s string");
}

test.each(
  Object.entries({
    when: (frame) => frame.select(guarded),
    or: (frame) => frame.where(s.isNull().or(isA)),
    "an aggregate": (frame) => frame.agg(F.max(guarded)),
    "a sort key": (frame) => frame.orderBy(guarded),
    "a later step": (frame) => frame.withColumn("u", upper(s)).select(F.when(s.isNotNull(), F.col("u"))),
  }),
)("a null reaches an eager UDF despite the guard in %s", async (_, query) => {
  await expect(query(texts()).collect()).rejects.toEqual(condition("UDF_FAILED"));
});

test.each(
  Object.entries({
    before: (frame) => frame.where(s.isNotNull()).select(upper(s)),
    after: (frame) => frame.select(s, F.concat(upper(s), s)).where(s.isNotNull()),
    "first of two": (frame) => frame.where(s.isNotNull().and(isA)),
    "second of two": (frame) => frame.where(isA.and(s.isNotNull())),
  }),
)("a filter keeps a null from an eager UDF: %s", async (_, query) => {
  expect(await query(texts()).collect()).toHaveLength(1);
});

test("a UDF is not called for a column that is not read, nor under `when` unless it is eager", async () => {
  expect(await texts().withColumn("u", guarded).select("s").collect()).toHaveLength(2);
  expect(await sortedRows(texts(false).select(guarded))).toEqual([["A"], [null]]);
});
