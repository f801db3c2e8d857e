// Scripts of Delta SQL, with Delta Spark's answer to each step as interop/record/record_delta.py recorded it.
import fs from "node:fs";
import { expect, test } from "vitest";
import { encodeRows } from "../conformance/encode.mjs";
import { newSession, temporaryFolder } from "../support/session.js";

const FOLDER = new URL("scripts/", import.meta.url);
/** Where Spark has not named its error, any condition agrees. */
const UNNAMED = /^(\?|_LEGACY|INTERNAL_ERROR)/;

const files = fs.readdirSync(FOLDER);
const read = (file: string) => fs.readFileSync(new URL(file, FOLDER), "utf8");
const scripts = files
  .filter((file) => file.endsWith(".jsonl"))
  .flatMap((file) => read(file).trim().split("\n"))
  .map((line) => JSON.parse(line));
/** By script, the numbers of the steps at which lakeframe answers otherwise, and why. */
const differences: Record<string, { steps: number[]; reason: string }> = Object.assign(
  {},
  ...files.filter((file) => file.endsWith(".json")).map((file) => JSON.parse(read(file))),
);

/** Doubles may differ in their last digits, because the order of a sum is free. */
const rounded = (_key, value) =>
  typeof value === "number" && !Number.isSafeInteger(value) ? Number(value.toPrecision(12)) : value;

function outcomeText({ error, columns, types, rows }: any) {
  if (!rows) return error ?? "success";
  const schema = columns.map((name, at) => `${name} ${types[at]}`);
  return [`(${schema.join(", ")})`, ...rows.map((row) => JSON.stringify(row, rounded)).sort()].join(" ");
}

async function observe(spark, step, folder: string) {
  try {
    const result = await spark.sql(step.sql.replaceAll("{dir}", folder));
    const frame = step.select ? result.selectExpr(...step.select) : result;
    if (frame.columns.length === 0) return {};
    const rows = encodeRows(await frame.toArrow());
    if (!step.rows && !step.error) return {};
    return { columns: frame.columns, types: frame.dtypes.map(([, type]) => type), rows };
  } catch (error: any) {
    if (!error.condition) throw error;
    return { error: UNNAMED.test(step.error) ? step.error : error.condition.split(".")[0] };
  }
}

test.each(scripts)("$id", async ({ id, steps }) => {
  const [spark, folder] = [newSession(), temporaryFolder()];
  for (const [at, step] of steps.entries()) {
    const agreement = expect.soft(outcomeText(await observe(spark, step, folder)), `${at + 1}: ${step.sql}`);
    (differences[id]?.steps.includes(at + 1) ? agreement.not : agreement).toBe(outcomeText(step));
  }
});
