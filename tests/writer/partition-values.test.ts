import { describe, expect, test } from "vitest";
import { condition } from "../support/session.js";
import { sessionAfter } from "../table/support.js";

describe("a static partition value", () => {
  test.each([
    ["1", "'1'", "'01'"],
    ["true", "'true'", "'yes'"],
    ["1.50", "'1.50'", "'1.5'"],
    ["DATE'2024-01-05'", "'2024-01-05'", "'2024-1-5'"],
  ])("%s replaces only the string partition %s", async (value, meant, lookalike) => {
    const { rows } = await sessionAfter(
      "CREATE TABLE t (v STRING, m STRING) PARTITIONED BY (m)",
      `INSERT INTO t VALUES ('old', ${meant}), ('kept', ${lookalike}), ('kept', 'all')`,
      `INSERT OVERWRITE t PARTITION (m = ${value}) VALUES ('new')`,
    );
    expect(await rows(`SELECT v, m = ${meant} FROM t`)).toEqual([
      ["kept", false],
      ["kept", false],
      ["new", true],
    ]);
  });

  test.each(["delta", "parquet", "csv"])(
    "narrows an overwrite of a %s table, in any column",
    async (format) => {
      const { run, rows } = await sessionAfter(
        `CREATE TABLE t (v STRING, m STRING, at TIMESTAMP) USING ${format} PARTITIONED BY (m, at)`,
        "INSERT INTO t VALUES ('a', '01', DATE'2024-01-01'), ('b', '1', DATE'2024-01-01'), ('c', '2', TIMESTAMP'2024-02-02 10:30:00.5'), ('d', NULL, NULL)",
        "INSERT OVERWRITE t PARTITION (m = 1, at = '2024-1-1') VALUES ('new')",
      );
      expect(await rows("SELECT v FROM t")).toEqual([["a"], ["c"], ["d"], ["new"]]);
      await run(
        "INSERT OVERWRITE t PARTITION (m, at = '2024-02-02T10:30:00.500') VALUES ('late', '3')",
        "INSERT OVERWRITE t PARTITION (m = NULL, at) SELECT 'none', NULL WHERE false",
      );
      expect(await rows("SELECT v FROM t")).toEqual([["a"], ["late"], ["new"]]);
    },
  );

  test("is rounded to the column's type before it is compared", async () => {
    const { rows } = await sessionAfter(
      "CREATE TABLE t (v STRING, day DATE, d DECIMAL(3,1)) PARTITIONED BY (day, d)",
      "INSERT INTO t VALUES ('old', '2024-01-05', 1.3)",
      "INSERT OVERWRITE t PARTITION (day = '2024-01-05 10:00:00', d = 1.25) VALUES ('new')",
    );
    expect(await rows("SELECT v FROM t")).toEqual([["new"]]);
  });
});

describe("'' in a partition column", () => {
  const WRITES = [
    "INSERT INTO t VALUES (2, '')",
    "INSERT INTO t PARTITION (area = '') VALUES (2)",
    "UPDATE t SET area = ''",
    "MERGE INTO t USING (SELECT 1 id, '' area) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *",
    "MERGE INTO t USING (SELECT 2 id, '' area) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *",
  ];

  test.each([
    ["ALTER COLUMN area SET NOT NULL", "DELTA_NOT_NULL_CONSTRAINT_VIOLATED"],
    ["ADD CONSTRAINT known CHECK (area IS NOT NULL)", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"],
  ])("is refused after %s", async (rule, error) => {
    const { spark, run, rows } = await sessionAfter(
      "CREATE TABLE t (id INT, area STRING) PARTITIONED BY (area)",
      "INSERT INTO t VALUES (1, 'a')",
      `ALTER TABLE t ${rule}`,
    );
    for (const write of WRITES) await expect(run(write), write).rejects.toEqual(condition(error));
    const frame = await spark.sql("SELECT 2 id, '' area");
    await expect(frame.write.mode("append").saveAsTable("t")).rejects.toEqual(condition(error));
    expect(await rows("TABLE t")).toEqual([[1, "a"]]);
  });

  test("meets replaceWhere as NULL, so a second run adds nothing", async () => {
    const { run, rows } = await sessionAfter("CREATE TABLE t (id INT, area STRING) PARTITIONED BY (area)");
    await expect(run("INSERT INTO t REPLACE WHERE area = '' VALUES (1, '')")).rejects.toEqual(
      condition("DELTA_REPLACE_WHERE_MISMATCH"),
    );
    const replace = "INSERT INTO t REPLACE WHERE area IS NULL VALUES (1, '')";
    await run(replace, replace);
    expect(await rows("TABLE t")).toEqual([[1, null]]);
  });

  test("is NULL to the columns that are generated from it", async () => {
    const { rows } = await sessionAfter(
      "CREATE TABLE t (id INT, p STRING, n INT GENERATED ALWAYS AS (length(p))) PARTITIONED BY (p)",
      "INSERT INTO t (id, p) VALUES (1, ''), (2, 'b'), (3, '')",
      "UPDATE t SET p = '' WHERE id = 2",
      "DELETE FROM t WHERE id = 3",
    );
    expect(await rows("TABLE t")).toEqual([
      [1, null, null],
      [2, null, null],
    ]);
  });

  test("may itself be generated, and its file can still be rewritten", async () => {
    const { rows } = await sessionAfter(
      "CREATE TABLE t (id INT, name STRING, initial STRING GENERATED ALWAYS AS (left(name, 1))) PARTITIONED BY (initial)",
      "INSERT INTO t (id, name) VALUES (1, ''), (2, '')",
      "DELETE FROM t WHERE id = 1",
    );
    expect(await rows("TABLE t")).toEqual([[2, "", null]]);
  });
});
