// Writes of plain files that race, fail or are killed leave one whole set of rows.
import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { LocalStorage } from "../../src/storage/local.js";
import { failFrom } from "../support/failing-storage.js";
import { folderWith } from "../support/files.js";
import { writeInProcess } from "../support/plain-writer.js";
import { condition, newSession, sortedRows, temporaryFolder } from "../support/session.js";

afterEach(() => {
  vi.restoreAllMocks();
});

const setOf = (writer, partitions = [0, 1, 2]) => partitions.map((p) => [writer, p]);
const writerOf = (spark, writer, partitions?) =>
  spark.createDataFrame(setOf(writer, partitions), "writer string, p int").write.partitionBy("p");
const read = (spark, path, format = "json") =>
  sortedRows(
    spark.read
      .format(format)
      .schema(`${format === "text" ? "value" : "writer"} string, p int`)
      .option("basePath", path.split(/\/(p=|\*)/)[0])
      .load(path),
  );
const listing = (folder) => fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
const oldFolder = () =>
  folderWith({
    "out/_SUCCESS": "",
    ...Object.fromEntries([0, 1, 2].map((p) => [`out/p=${p}/old.json`, '{"writer":"old"}\n'])),
  }) + "/out";

/** The folder holds these rows' files and nothing else, so another engine reads the same. */
async function expectTidy(spark, path, rows, format = "json") {
  expect(await read(spark, path, format)).toEqual(rows);
  const others = listing(path).filter((name) => !/^p=\d$|\.tmp$/.test(name) && name !== "_SUCCESS");
  expect(others).toHaveLength(rows.length);
  expect(listing(path)).toContain("_SUCCESS");
}

/** Runs `work` before the first call of a storage method whose first argument `isChosen`. */
function interrupt(method, isChosen, work) {
  const real = LocalStorage.prototype[method];
  let done = false;
  vi.spyOn(LocalStorage.prototype, method).mockImplementation(async function (...args) {
    if (!done && isChosen(args[0])) {
      done = true;
      await work();
    }
    return real.apply(this, args);
  } as never);
}

describe("races", () => {
  test.each(["parquet", "csv", "json", "text"])("of overwrites in %s, one wins whole", async (format) => {
    const [spark, path] = [newSession(), `${temporaryFolder()}/out`];
    for (const mode of ["static", "dynamic"]) {
      const write = (writer) =>
        writerOf(spark, writer)
          .mode("overwrite")
          .option("partitionOverwriteMode", mode)
          .format(format)
          .save(path);
      await Promise.all(["a", "b", "c"].map(write));
      await expectTidy(spark, path, setOf((await read(spark, path, format))[0]?.[0]), format);
    }
  });

  test("an append comes before an overwrite or after it, also under another name of the folder", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    fs.symlinkSync(path, `${path}-link`);
    for (let round = 0; round < 5; round++) {
      await Promise.all([
        writerOf(spark, "a").mode("overwrite").json(path),
        writerOf(spark, "b").mode("append").json(`${path}-link`),
      ]);
      expect([setOf("a"), [...setOf("a"), ...setOf("b")]]).toContainEqual(await read(spark, path));
    }
  });

  test("an overwrite of one partition's folder takes turns with one of the whole", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    const inner = spark.createDataFrame([["b"]], "writer string");
    for (let round = 0; round < 5; round++) {
      await Promise.all([
        writerOf(spark, "a").mode("overwrite").json(path),
        inner.write.mode("overwrite").json(`${path}/p=1`),
      ]);
      expect([setOf("a"), [...setOf("a", [0, 2]), ["b", 1]]]).toContainEqual(await read(spark, path));
    }
  });

  test.each(["errorifexists", "ignore"])("of two writes in the mode %s, one writes", async (mode) => {
    const [spark, path] = [newSession(), `${temporaryFolder()}/out`];
    const results = await Promise.allSettled(
      ["a", "b"].map((writer) => writerOf(spark, writer).mode(mode).json(path)),
    );
    expect(results.filter(({ status }) => status === "rejected")).toHaveLength(mode === "ignore" ? 0 : 1);
    expect([setOf("a"), setOf("b")]).toContainEqual(await read(spark, path));
  });

  test("of two that create or replace a table, one gives it both its files and its columns", async () => {
    const spark = newSession();
    const save = (name, mode) =>
      spark.range(1).selectExpr(`'${name}' AS ${name}`).write.format("csv").mode(mode).saveAsTable("t");
    for (const mode of ["errorifexists", "overwrite", "overwrite"]) {
      const results = await Promise.allSettled(["a", "b"].map((name) => save(name, mode)));
      expect(results.filter(({ status }) => status === "rejected")).toHaveLength(
        mode === "overwrite" ? 0 : 1,
      );
      const table = await spark.table("t");
      expect(await sortedRows(table)).toEqual([table.columns]);
    }
  });

  test("an append is refused if the table's columns changed while it ran", async () => {
    const spark = newSession();
    await spark.sql("CREATE TABLE t USING csv AS SELECT 1 AS a, 2 AS b");
    interrupt("withStaging", Boolean, async () =>
      (await spark.sql("SELECT 4 AS b, 3 AS a")).write.mode("overwrite").saveAsTable("t"),
    );
    await expect(spark.sql("INSERT INTO t VALUES (5, 6)")).rejects.toEqual(condition("CONCURRENT_WRITE"));
    expect(await sortedRows(spark.table("t"))).toEqual([[4, 3]]);
  });

  test("a reader lists again if an overwrite came between two of its folders", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    interrupt(
      "list",
      (folder) => folder.endsWith("p=1"),
      () => writerOf(spark, "a").mode("overwrite").json(path),
    );
    expect(await read(spark, path)).toEqual(setOf("a"));
  });

  test("a query whose file goes just before it is opened says to read again", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    const frame = await spark.read.json(`${path}/p=0`);
    const entry = await new LocalStorage().stat(`${path}/p=0/old.json`);
    await writerOf(spark, "a").mode("overwrite").json(path);
    vi.spyOn(LocalStorage.prototype, "stat").mockResolvedValue(entry);
    await expect(frame.collect()).rejects.toThrow(/FILE_NOT_EXIST.*Read the path again/);
  });

  test("of overwrites in three processes, one wins whole", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    const outcomes = await Promise.all(
      ["a", "b", "c"].map((writer) => writeInProcess({ path, writer, rounds: 15 })),
    );
    expect(outcomes.flat()).toEqual(Array(45).fill("written"));
    await expectTidy(spark, path, setOf((await read(spark, path))[0]?.[0]));
  });

  test("a writer that stalls loses its turn, and takes its files back", async () => {
    const [spark, path] = [newSession(), oldFolder()];
    fs.symlinkSync(path, `${path}-link`);
    interrupt("publish", Boolean, async () => {
      let now = performance.now();
      vi.spyOn(performance, "now").mockImplementation(() => (now += 20_000));
      await writerOf(spark, "b").mode("overwrite").json(`${path}-link`);
    });
    await expect(writerOf(spark, "a").mode("overwrite").json(path)).rejects.toEqual(
      condition("CONCURRENT_WRITE"),
    );
    await expectTidy(spark, path, setOf("b"));
  });
});

describe("kills", () => {
  test.each([
    ["before its plan", { call: "rename", name: ".plan", count: 1 }, "old"],
    ["among the new files", { call: "rename", name: "/part-", count: 3 }, "old"],
    ["among the old files", { call: "rm", name: "old.json", count: 2 }, "new"],
  ])("an overwrite is killed %s", async (_, killAt, survivor) => {
    const [spark, path] = [newSession(), oldFolder()];
    expect(await writeInProcess({ path, writer: "new", killAt })).toEqual(["SIGKILL"]);
    expect(fs.existsSync(`${path}/_SUCCESS`)).toBe(killAt.name === ".plan");
    for (const pattern of ["", "/*/*.json"])
      expect(await read(spark, path + pattern)).toEqual(setOf(survivor));
    for (const p of [0, 1, 2]) expect(await read(spark, `${path}/p=${p}`)).toEqual(setOf(survivor, [p]));
    await writerOf(spark, "then", [1]).mode("append").json(path);
    await expectTidy(spark, path, [...setOf(survivor), ["then", 1]]);
  });

  test("a first write is killed: a reader is told, and the write can be run again", async () => {
    const [spark, folder] = [newSession(), temporaryFolder()];
    const path = `${folder}/out`;
    await writeInProcess({
      path,
      writer: "a",
      mode: "error",
      killAt: { call: "rename", name: "/part-", count: 3 },
    });
    await expect(read(spark, path)).rejects.toThrow(/first write has not finished.*run it again/);
    await writerOf(spark, "b").json(path);
    await expectTidy(spark, path, setOf("b"));
    expect(fs.readdirSync(folder)).toEqual(["out"]);
  });
});

describe("a disk that fails from any call on", () => {
  /** Calls `judge` after each such failure of `write`, with its error. */
  async function atEveryCall(prepare, write, judge) {
    for (let number = 0, failed = true; failed; number++) {
      const subject = await prepare();
      vi.spyOn(process, "emitWarning").mockImplementation(() => {});
      const calls = failFrom(number, "after");
      const error = await write(subject).catch((reason) => reason);
      vi.restoreAllMocks();
      failed = calls.count > number;
      await judge(subject, error);
    }
  }

  test.each([
    ["overwrite", "static", setOf("a", [1, 3])],
    ["overwrite", "dynamic", [...setOf("a", [1, 3]), ...setOf("old", [0, 2])]],
    ["append", "static", [...setOf("a", [1, 3]), ...setOf("old")]],
  ])("%s, %s", async (mode, partitionOverwriteMode, whole) => {
    const spark = newSession();
    await atEveryCall(
      oldFolder,
      (path) => writerOf(spark, "a", [1, 3]).mode(mode).options({ partitionOverwriteMode }).json(path),
      async (path, error) => {
        const rows = await read(spark, path);
        if (/may have been written/.test(error?.message)) expect([whole, setOf("old")]).toContainEqual(rows);
        else expect(rows).toEqual(!error || error.condition === "UNFINISHED_WRITE" ? whole : setOf("old"));
        await writerOf(spark, "then", [0]).mode("append").json(path);
        await expectTidy(spark, path, [...rows, ["then", 0]]);
      },
    );
  });

  test("a table whose creation failed is whole, or can be created again", async () => {
    const create = (spark) =>
      spark.sql(
        "CREATE TABLE IF NOT EXISTS t USING json PARTITIONED BY (p) AS SELECT id, id AS p FROM range(2)",
      );
    await atEveryCall(newSession, create, async (spark) => {
      await create(spark);
      expect(await sortedRows(spark.sql("SELECT id FROM t"))).toEqual([[0], [1]]);
    });
  });

  test("a table that is replaced is never read with the other one's columns", async () => {
    const spark = newSession();
    const replace = (name) =>
      spark
        .range(1)
        .selectExpr(`'${name}' AS ${name}`)
        .write.format("csv")
        .mode("overwrite")
        .saveAsTable("t");
    await atEveryCall(
      () => replace("a"),
      () => replace("b"),
      async () => {
        const table = await spark.table("t").catch((error) => error);
        if (table instanceof Error) {
          expect(table.message).toMatch(/UNFINISHED_WRITE.*run that again/);
          await expect(spark.sql("INSERT INTO t VALUES ('c')")).rejects.toEqual(
            condition("UNFINISHED_WRITE"),
          );
        } else expect(await sortedRows(table)).toEqual([table.columns]);
      },
    );
  });
});

test.each([
  ["before-last-file", "old"],
  ["after-last-file", "new"],
])("the stored plan of version 1 in %s is read and settled", async (name, survivor) => {
  const [spark, path] = [newSession(), temporaryFolder()];
  fs.cpSync(`tests/fixtures/unfinished-writes/1/${name}`, path, { recursive: true });
  expect(await read(spark, path)).toEqual(setOf(survivor, [0, 1]));
  await writerOf(spark, "then", [2]).mode("append").json(path);
  await expectTidy(spark, path, [...setOf(survivor, [0, 1]), ["then", 2]]);
});

test.each([
  [{ formatVersion: 2 }, /Upgrade lakeframe/],
  [{ formatVersion: 1, add: [], remove: ["../beside"] }, /is damaged/],
])("the plan %j is refused", async (plan, message) => {
  const [spark, path] = [newSession(), oldFolder()];
  fs.writeFileSync(`${path}/../beside`, "");
  fs.writeFileSync(`${path}/_lakeframe_write_${crypto.randomUUID()}.plan`, JSON.stringify(plan));
  await expect(read(spark, path)).rejects.toThrow(message);
  await expect(writerOf(spark, "a").mode("append").json(path)).rejects.toThrow(message);
  expect(fs.existsSync(`${path}/../beside`)).toBe(true);
});
