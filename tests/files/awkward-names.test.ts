// Paths, columns and partition values that a disk or the engine could take for something else.
import fs from "node:fs";
import { basename, dirname } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Settings } from "../../src/settings/settings.js";
import { locate, partitionFolders } from "../../src/storage/index.js";
import { folderWith } from "../support/files.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../support/session.js";

describe.each(["delta", "parquet", "csv", "json"])("%s", (format) => {
  async function roundTrip(path, values, column = "id", settings = {}) {
    const spark = newSession(settings);
    const rows = values.map((value, index) => [index, value]);
    const schema = `${column} int, p string`;
    await spark.createDataFrame(rows, schema).write.format(format).partitionBy("p").save(path);
    const reader = spark.read.format(format);
    expect(await sortedRows((format === "csv" ? reader.schema(schema) : reader).load(path))).toEqual(rows);
  }

  test("long partition values in other scripts", () =>
    roundTrip(`${temporaryFolder()}/t`, ["語".repeat(84), "я".repeat(126), "я".repeat(125), "n", null]));

  test.each(["_split0", "_SPLIT0"])("a column named %s", (column) =>
    roundTrip(`${temporaryFolder()}/t`, ["a", "b"], column),
  );

  test.each(["a\\b", "a\nb", "a\\b[1]", "a[b", "{a,b}", "a*b?", "it's 100%41"])(
    "a folder named %j",
    async (name) => {
      const folder = temporaryFolder();
      await roundTrip(`${folder}/${name}/t`, ["a\\b", "c\nd"], "id", {
        "lakeframe.files.engineScanBytes": 0,
      });
      expect(fs.readdirSync(folder)).toEqual([name]);
    },
  );
});

test("a Delta table takes a partition value that no folder could be named by", async () => {
  const [spark, path] = [newSession(), `${temporaryFolder()}/t`];
  const rows = [1, 2].map((id) => [id, "語".repeat(500) + id]);
  await spark.createDataFrame(rows, "id int, p string").write.format("delta").partitionBy("p").save(path);
  await spark.sql(`DELETE FROM delta.\`${path}\` WHERE id = 1`);
  expect(await sortedRows(spark.read.load(path))).toEqual([rows[1]]);
});

test("a name that exists is not taken for a pattern", async () => {
  const spark = newSession();
  const folder = folderWith({
    "r[1].csv": "a",
    "r1.csv": "b",
    "d[1]/x.csv": "c",
    "d1/x.csv": "d",
    "*.csv": "e",
  });
  const read = async (path) => (await sortedRows(spark.read.csv(`${folder}/${path}`))).join("");
  expect(await read("r[1].csv")).toBe("a");
  expect(await read("r[0-9].csv")).toBe("b");
  expect(await read("d[1]/*.csv")).toBe("c");
  expect(await read("*.csv")).toBe("abe");
});

test("a file: URL is local, or is refused", () => {
  const pathOf = (text) => locate(text, new Settings()).path;
  for (const url of ["file:/a/b", "file:///a/b/.", "FILE://localhost/a/b"]) expect(pathOf(url)).toBe("/a/b");
  expect(() => pathOf("file://a/b")).toThrow(condition("INVALID_LOCATION"));
});

test("on Windows, a file: URL has a drive, and no name has a forbidden character", () => {
  const platform = Object.getOwnPropertyDescriptor(process, "platform")!;
  Object.defineProperty(process, "platform", { value: "win32" });
  onTestFinished(() => void Object.defineProperty(process, "platform", platform));
  const pathOf = (text) => locate(text, new Settings()).path;
  for (const text of ["file:///C:/a/b", "file:/C:/a/b", "file://C:/a/b", "C:\\a\\b", "\\\\?\\C:\\a\\b"])
    expect(pathOf(text)).toBe("C:/a/b");
  expect(pathOf("file://server/share/a")).toBe("//server/share/a");
  for (const text of ["C:/lake.", "C:/lake /a", "C:/a|b", "C:/a:b"])
    expect(() => pathOf(text)).toThrow(condition("INVALID_LOCATION"));
  expect(partitionFolders(["a", "b"], ["<x|y>", "Inc."])).toEqual(["a=%3Cx%7Cy%3E", "b=Inc%2E"]);
});

test("plain files refuse a partition value that no folder can be named by", async () => {
  const [spark, folder] = [newSession(), temporaryFolder()];
  const write = spark.createDataFrame([[1, "語".repeat(85)]], "id int, p string").write.partitionBy("p");
  await expect(write.csv(`${folder}/t`)).rejects.toEqual(condition("LIMIT_EXCEEDED"));
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("on a disk that ignores case, values that differ only in case keep apart", async () => {
  const [spark, path, stat] = [newSession(), `${temporaryFolder()}/t`, fs.promises.stat];
  const spy = vi.spyOn(fs.promises, "stat").mockImplementation(async (file) => {
    const [folder, name] = [dirname(String(file)), basename(String(file)).toLowerCase()];
    const twin = (await fs.promises.readdir(folder)).find((other) => other.toLowerCase() === name);
    return stat(twin ? `${folder}/${twin}` : file);
  });
  onTestFinished(() => spy.mockRestore());
  const write = (rows, partitionOverwriteMode) =>
    spark
      .createDataFrame(rows, "id int, c string")
      .write.partitionBy("c")
      .mode("overwrite")
      .options({ partitionOverwriteMode })
      .parquet(path);
  await write([[1, "us"]], "static");
  await write(
    [
      [2, "US"],
      [3, "Us"],
    ],
    "dynamic",
  );
  await write([[4, "US"]], "dynamic");
  expect(fs.readdirSync(path).sort()).toEqual(["_SUCCESS", "c=%55%53", "c=%55%73", "c=us"]);
  expect(await sortedRows(spark.read.parquet(path))).toEqual([
    [1, "us"],
    [3, "Us"],
    [4, "US"],
  ]);
  await expect(
    write(
      [
        [1, "я"],
        [2, "Я"],
        [3, "яя"],
        [4, "Яя"],
        [5, "яЯ"],
      ],
      "static",
    ),
  ).rejects.toEqual(condition("INVALID_PARTITION_VALUE"));
});
