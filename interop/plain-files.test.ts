// Spark reads the folders of plain files that lakeframe writes, and the two take turns in them.
import fs from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../tests/support/files.js";
import { writeInProcess } from "../tests/support/plain-writer.js";
import { newSession, sortedRows, temporaryFolder } from "../tests/support/session.js";
import { inPython } from "./peer.js";

const SCHEMA = "value string, p string";
const readWithSpark = (format, path, schema = SCHEMA) =>
  inPython(
    "result = sorted(list(row) for row in spark.read.format(args[0]).schema(args[2]).load(args[1]).collect())",
    [format, path, schema],
  );

test.each(["parquet", "csv", "json", "text"])(
  "%s, after overwrites that race and writes by Spark",
  async (format) => {
    const [spark, path] = [newSession(), `${temporaryFolder()}/out`];
    const overwrite = (rows, partitionOverwriteMode = "static") =>
      spark
        .createDataFrame(rows, SCHEMA)
        .write.format(format)
        .mode("overwrite")
        .options({ partitionOverwriteMode })
        .partitionBy("p")
        .save(path);
    await Promise.all(
      [1, 2, 3].map(() =>
        overwrite([
          ["a", "x/y z"],
          ["b", "kept"],
        ]),
      ),
    );
    await inPython(
      `spark.createDataFrame([("c", "x/y z"), ("d", "kept")], "${SCHEMA}").write.format(args[0]).mode("append").partitionBy("p").save(args[1])`,
      [format, path],
    );
    await overwrite([["e", "x/y z"]], "dynamic");
    const expected = [
      ["b", "kept"],
      ["d", "kept"],
      ["e", "x/y z"],
    ];
    expect(await readWithSpark(format, path)).toEqual(expected);
    expect(await sortedRows(spark.read.format(format).schema(SCHEMA).load(path))).toEqual(expected);
  },
);

test("a killed overwrite leaves no _SUCCESS, and one whole set after the next write", async () => {
  const path = temporaryFolder();
  const writers = async () =>
    (await readWithSpark("json", path, "writer string")).map(([writer]) => writer).join("");
  await writeInProcess({ path, writer: "a" });
  await writeInProcess({ path, writer: "b", killAt: { call: "rename", name: "/part-", count: 3 } });
  expect(fs.existsSync(`${path}/_SUCCESS`)).toBe(false);
  expect(await writers()).toBe("aaabb");
  await writeInProcess({ path, writer: "c", mode: "append" });
  expect(await writers()).toBe("aaaccc");
});

test("the folder names that keep values apart on a disk that ignores case", async () => {
  const path = folderWith({ "p=us/a.txt": "a", "p=%55%53/b.txt": "b", "%70=%55%73/c.txt": "c" });
  expect(await readWithSpark("text", path)).toEqual([
    ["a", "us"],
    ["b", "US"],
    ["c", "Us"],
  ]);
});

test("a Delta table's partition value that is too long for a folder", async () => {
  const path = temporaryFolder();
  const rows = [
    ["a", "語".repeat(300)],
    ["b", "short"],
  ];
  await newSession().createDataFrame(rows, SCHEMA).write.format("delta").partitionBy("p").save(path);
  expect(
    await inPython(
      "result = sorted(list(row) for row in spark.read.format('delta').load(args).collect())",
      path,
    ),
  ).toEqual(rows);
});
