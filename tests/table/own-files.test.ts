// VACUUM and DROP TABLE delete a table's own files and no others.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { capturedWarnings, folderWith } from "../support/files.js";
import { condition, temporaryFolder } from "../support/session.js";
import { sessionAfter } from "./support.js";

const DAY = 86_400_000;
const partName = () => `part-00000-${randomUUID()}-c000.snappy.parquet`;
const FOREIGN = [
  "report.docx",
  "sales.parquet",
  `export/${partName()}`,
  "export/.hidden",
  "_backup/notes.txt",
  `${partName()}.bak`,
  "p=1/notes.txt",
];
const filesIn = (root) =>
  fs
    .readdirSync(root, { recursive: true })
    .filter((name) => fs.statSync(`${root}/${name}`).isFile())
    .sort();
const dataFiles = (root) => filesIn(root).filter((name) => !name.startsWith("_delta_log"));

function addOld(root, names) {
  for (const name of names) {
    fs.mkdirSync(path.dirname(`${root}/${name}`), { recursive: true });
    fs.writeFileSync(`${root}/${name}`, "");
    fs.utimesSync(`${root}/${name}`, 1, 1);
  }
}

function moveClock({ state }, days) {
  state.clock = () => Date.now() + days * DAY;
}

/** A managed table whose one file has a name that no Delta writer gives. */
async function converted() {
  const session = await sessionAfter("CREATE TABLE t USING parquet AS SELECT 1 AS a");
  const root = `${session.warehouse}/t`;
  fs.renameSync(
    `${root}/${dataFiles(root).find((name) => name.endsWith(".parquet"))}`,
    `${root}/sales.parquet`,
  );
  await session.run("CONVERT TO DELTA t");
  return { ...session, root };
}

describe("VACUUM", () => {
  test("deletes what writers left, and nothing of other people", async () => {
    const { run, warehouse } = await sessionAfter("CREATE TABLE t (a INT)");
    const [root, spark] = [`${warehouse}/t`, partName()];
    const kept = [...FOREIGN, ".draft.tmp", `ab/${partName()}`, "p=2/_SUCCESS", `p=2/${partName()}`];
    const orphans = [spark, `.${spark}.crc`, `p=1/${partName()}`, `deletion_vector_${randomUUID()}.bin`];
    addOld(root, [
      ...kept,
      ...orphans,
      `_change_data/${partName().replace("part", "cdc")}`,
      `.${randomUUID()}.tmp`,
    ]);
    await run("VACUUM t");
    expect(dataFiles(root)).toEqual(kept.sort());
  });

  test("looks under random prefixes where the table has them", async () => {
    const { run, warehouse } = await sessionAfter(
      "CREATE TABLE t (a INT) TBLPROPERTIES (delta.columnMapping.mode = 'name')",
    );
    addOld(`${warehouse}/t`, [`x7/${partName()}`]);
    await run("VACUUM t");
    expect(dataFiles(`${warehouse}/t`)).toEqual([]);
  });

  test("deletes a converted file whose removal only an old commit knows", async () => {
    const { spark, run, root } = await converted();
    await run("DELETE FROM t");
    moveClock(spark, 9);
    await run("ALTER TABLE t SET TBLPROPERTIES (delta.checkpointInterval = 1)");
    const copy = temporaryFolder();
    fs.cpSync(root, copy, { recursive: true, preserveTimestamps: true });
    await run(`VACUUM '${copy}'`);
    expect(dataFiles(copy)).not.toContain("sales.parquet");
  });

  test.each(["VACUUM $t RETAIN 480 HOURS", "VACUUM $t LITE RETAIN 480 HOURS", "VACUUM $t"])(
    "%s keeps 20 days, though a checkpoint has forgotten them",
    async (vacuum) => {
      const { spark, run, rows, warehouse } = await sessionAfter(
        "CREATE TABLE t TBLPROPERTIES (delta.checkpointInterval = 3) AS SELECT 0 AS a",
      );
      for (const [a, days] of [
        [1, 1],
        [2, 15],
        [3, 25],
      ]) {
        moveClock(spark, days);
        await run(`UPDATE t SET a = ${a}`);
      }
      if (!vacuum.includes("RETAIN"))
        await run("ALTER TABLE t SET TBLPROPERTIES (delta.deletedFileRetentionDuration = '20 days')");
      const copy = temporaryFolder();
      fs.cpSync(`${warehouse}/t`, copy, { recursive: true, preserveTimestamps: true });
      await run(vacuum.replace("$t", `'${copy}'`));
      expect(await rows(`FROM delta.\`${copy}\` VERSION AS OF 1`)).toEqual([[1]]);
      expect(dataFiles(copy)).toHaveLength(3);
    },
  );
});

describe("a new table", () => {
  test.each(["sales.parquet", partName(), `day=1/${partName()}`, "2024/SALES.PARQUET"])(
    "is not made over %s",
    async (name) => {
      const { spark, run } = await sessionAfter();
      const root = folderWith({ [name]: "rows" });
      const writer = (mode) => spark.range(1).write.format("delta").mode(mode);
      const writes = [
        ...["append", "overwrite", "ignore", "error"].map((mode) => () => writer(mode).save(root)),
        () => writer("overwrite").option("path", root).saveAsTable("t"),
        () => run(`CREATE OR REPLACE TABLE t LOCATION '${root}' AS SELECT 1 AS a`),
        () => run(`CREATE OR REPLACE TABLE delta.\`${root}\` AS SELECT 1 AS a`),
      ];
      for (const write of writes)
        await expect(write()).rejects.toEqual(condition("DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION"));
      expect(filesIn(root)).toEqual([name]);
    },
  );

  test("may share its folder with documents and other tables", async () => {
    const { spark } = await sessionAfter();
    const root = folderWith({ "report.docx": "" });
    for (const folder of [`${root}/inner`, root]) await spark.range(2).write.format("delta").save(folder);
    expect(await (await spark.read.load(root)).count()).toBe(2);
    expect(fs.readdirSync(root).filter((name) => name.startsWith("."))).toEqual([]);
  });
});

describe("DROP TABLE", () => {
  test("leaves other people's files and tables, and frees the name", async () => {
    const warnings = capturedWarnings();
    const { spark, run, rows, warehouse } = await sessionAfter(
      "CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS a, 1 AS p",
    );
    const root = `${warehouse}/t`;
    addOld(root, FOREIGN);
    await spark.range(1).write.format("delta").save(`${root}/inner`);
    const inner = filesIn(`${root}/inner`).map((name) => `inner/${name}`);
    await run("DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS a");
    expect(await rows("FROM t")).toEqual([[2]]);
    await run("DROP TABLE t");
    expect(filesIn(root)).toEqual([...FOREIGN, ...inner].sort());
    expect(warnings).toEqual([expect.stringContaining("is not the table's")]);
  });

  test("deletes converted files and a hidden checkpoint, and gives the next table the same folder", async () => {
    const { run, root } = await converted();
    addOld(root, [`_progress/state/${"0".repeat(20)}.json`]);
    await run("DROP TABLE t");
    expect(fs.existsSync(root)).toBe(false);
    await run("CREATE TABLE t (a INT)");
    expect(fs.existsSync(root)).toBe(true);
  });

  test("removes only the link that stands for a table's folder", async () => {
    const { run, root } = await converted();
    const moved = `${temporaryFolder()}/t`;
    fs.renameSync(root, moved);
    fs.symlinkSync(moved, root, "junction");
    await run("DROP TABLE t");
    expect([root, `${moved}/sales.parquet`].map((file) => fs.existsSync(file))).toEqual([false, true]);
  });

  test("drops a table whose log is damaged", async () => {
    capturedWarnings();
    const { run, root } = await converted();
    fs.writeFileSync(`${root}/_delta_log/${"0".repeat(20)}.json`, "{");
    await run("DROP TABLE t");
    expect(filesIn(root)).toEqual(["sales.parquet"]);
  });
});

describe("a shallow clone in the catalog", () => {
  const CLONED = [
    "CREATE TABLE t TBLPROPERTIES (delta.enableDeletionVectors = true) AS FROM range(3)",
    "DELETE FROM t WHERE id = 1",
  ];

  test.each([
    [["CREATE TABLE c SHALLOW CLONE t"]],
    [["CREATE TABLE c (id BIGINT)", "REPLACE TABLE c SHALLOW CLONE t"]],
  ])("keeps its files through its source's VACUUM: %s", async (cloning) => {
    const { spark, run, rows, warehouse } = await sessionAfter(...CLONED, ...cloning, "TRUNCATE TABLE t");
    moveClock(spark, 8);
    await run("VACUUM t");
    expect(await rows("FROM c")).toEqual([[0], [2]]);
    await run("DROP TABLE c", "VACUUM t");
    expect(dataFiles(`${warehouse}/t`)).toEqual([]);
  });

  test("keeps its files when its source is dropped, until it is dropped too", async () => {
    const { run, rows, warehouse } = await sessionAfter(...CLONED, "CREATE TABLE c SHALLOW CLONE t");
    await run("DROP TABLE t", "CREATE TABLE t AS SELECT 7 AS a");
    expect([await rows("FROM c"), await rows("FROM t")]).toEqual([[[0], [2]], [[7]]]);
    await run("DROP TABLE c", "DROP TABLE t");
    expect(fs.readdirSync(warehouse)).toEqual(["_catalog.log"]);
  });
});

test("a clone outside the catalog says why its files may be gone", async () => {
  const clone = `delta.\`${temporaryFolder()}/c\``;
  const { rows } = await sessionAfter(
    "CREATE TABLE t AS FROM range(3)",
    `CREATE TABLE ${clone} SHALLOW CLONE t`,
    "DROP TABLE t",
  );
  await expect(rows(`FROM ${clone}`)).rejects.toThrow(/shallow clone/);
});
