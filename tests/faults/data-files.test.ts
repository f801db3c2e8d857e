import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { translateEngineError } from "../../src/engine/duckdb/translate-error.js";
import { LocalStorage } from "../../src/storage/local.js";
import { fileWith } from "../support/files.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../support/session.js";
import { newTable } from "../support/tables.js";

/** Spark 4.1 wrote it in its LEGACY rebase modes. Each of `d`, `ts` and the array `a` has a value in the year 1000. */
const LEGACY = fileURLToPath(new URL("../files/fixtures/legacy-calendar.parquet", import.meta.url));
const ANCIENT = "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME";

function dataFiles(path) {
  return fs.readdirSync(path).flatMap((name) => (name.endsWith(".parquet") ? [`${path}/${name}`] : []));
}

function replaced(bytes, from, to) {
  return Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
}

test("ancient values in Spark's legacy calendar are refused, and the other columns are read", async () => {
  const frame = await newSession().read.parquet(LEGACY);
  for (const column of ["d", "ts", "a"])
    await expect(frame.select(column).collect()).rejects.toMatchObject({
      condition: ANCIENT,
      parameters: { path: LEGACY, column },
    });
  expect(await sortedRows(frame.select("id"))).toEqual([[1], [2]]);
});

test("a footer's Spark version tells the calendar, in which later values are the same", async () => {
  const [spark, path] = [newSession(), `${temporaryFolder()}/dates`];
  const rows = await spark.sql(
    "SELECT DATE '1582-10-15' AS first, named_struct('m', map(1, DATE '1582-10-04')) AS s",
  );
  await rows.write.parquet(path);
  const bytes = fs.readFileSync(dataFiles(path)[0]);
  const writtenBy = (version) => spark.read.parquet(fileWith(replaced(bytes, "4.1.0", version)));
  expect(await sortedRows(writtenBy("3.0.1"))).toEqual(await sortedRows(rows));
  const old = await writtenBy("2.4.8");
  expect(await sortedRows(old.select("first"))).toEqual([["1582-10-15"]]);
  await expect(old.collect()).rejects.toEqual(condition(ANCIENT));
});

test("a Delta table's legacy file is refused too", async () => {
  const { path, rows } = await newTable("id int, d date");
  fs.copyFileSync(LEGACY, `${path}/old.parquet`);
  const add = { path: "old.parquet", partitionValues: {}, size: 1, modificationTime: 0, dataChange: true };
  fs.writeFileSync(`${path}/_delta_log/${"1".padStart(20, "0")}.json`, JSON.stringify({ add }));
  await expect(rows()).rejects.toEqual(condition(ANCIENT));
});

test.each([
  ["cut short", "snappy", (bytes) => bytes.subarray(0, 100), /cut short/],
  ["a damaged page header", "snappy", (bytes) => bytes.fill(0xff, 4, 20), /damaged/],
  ["a damaged page", "snappy", (bytes) => bytes.fill(0xff, 30, 200), /damaged/],
  [
    "a damaged footer",
    "snappy",
    (bytes) => bytes.fill(0xff, bytes.length - 200, bytes.length - 8),
    /damaged/,
  ],
  ["invalid UTF-8", "none", (bytes) => replaced(bytes, "text 50", "text \xff0"), /not UTF-8/],
])("a data file is named in the error: %s", async (_, compression, damage, cause) => {
  const { path, append, rows } = await newTable("text string, day date");
  await append(
    Array.from({ length: 100 }, (_, index) => [`text ${index}`, null]),
    undefined,
    { compression },
  );
  const [file] = dataFiles(path);
  await append([["whole", null]]);
  fs.writeFileSync(file, damage(fs.readFileSync(file)));
  await expect(rows()).rejects.toMatchObject({
    condition: expect.stringMatching(/^FAILED_READ_FILE/),
    parameters: { path: file },
    message: expect.stringMatching(cause),
  });
});

test("a folder in which the engine cannot write is named", async () => {
  const { append, version } = await newTable("id int");
  const folder = `${fileWith("")}/staging`;
  const staging = vi
    .spyOn(LocalStorage.prototype, "withStaging")
    .mockImplementation((_, work) => work(folder));
  onTestFinished(() => staging.mockRestore());
  await expect(append([[1]])).rejects.toThrow(`[STORAGE_ERROR] Cannot write ${folder}: Not a directory.`);
  expect(await version()).toBe(0);
});

test.each([
  ['IO Error: Could not write file "/t/a": No space left on device', "write /t/a: No space left on device"],
  [
    'IO Error: Async write failed for range [offset=0, size=27]: {"exception_type":"IO","exception_message":"Could not write file \\"/t/a\\": No space left on device","errno":"28"}',
    "write /t/a: No space left on device",
  ],
  ['IO Error: Cannot open file "/t/a": Permission denied', "open /t/a: Permission denied"],
])("the engine's storage error %# keeps its file and cause", (message, expected) => {
  expect(translateEngineError(new Error(message)).message).toBe(`[STORAGE_ERROR] Cannot ${expected}.`);
});
