import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { commandLine, failure } from "../support/cli.js";
import { newSession } from "../support/session.js";

const ROWS = "SELECT * FROM t ORDER BY 1";

async function withTable(files) {
  const cli = commandLine(files);
  await cli.json(
    "sql",
    `CREATE TABLE t (id BIGINT, code STRING, price DECIMAL(10,2), day DATE);
     INSERT INTO t VALUES (1, 'a', 1.5, DATE'2024-01-31')`,
  );
  return cli;
}

test("creates a table, counts on a dry run, and commits only what differs", async () => {
  const { run, json } = commandLine({
    "a.csv": "id,city\n1,Oslo\n2,Graz\n",
    "b.csv": "CITY,ID\nOslo,1\nLyon,2\n,3\n",
  });
  expect((await run("merge", "a.csv", "t", "-k", "id", "--dry-run")).out).toBe(
    "Would create t with 2 rows.\nNew columns: id BIGINT, city STRING\n",
  );
  expect(await run("show", "t")).toEqual(failure("TABLE_OR_VIEW_NOT_FOUND"));
  await json("merge", "a.csv", "t", "-k", "id");
  const counts = { created: false, rows: 3, inserted: 1, updated: 1, newColumns: [] };
  expect(await json("merge", "b.csv", "t", "-k", "id", "--dry-run")).toEqual([{ ...counts, dryRun: true }]);
  expect(await json("merge", "b.csv", "t", "-k", "id")).toEqual([{ ...counts, dryRun: false }]);
  expect((await run("merge", "b.csv", "t", "-k", "id")).out).toBe(
    "Merged 3 rows into t: 0 inserted, 0 updated.\n",
  );
  expect(await json("sql", ROWS)).toEqual([
    { id: 1, city: "Oslo" },
    { id: 2, city: "Lyon" },
    { id: 3, city: null },
  ]);
  expect(await json("history", "t")).toHaveLength(2);
});

test("takes what Excel saves, under odd names", async () => {
  const saved =
    'Kunden\r\n\r\nNr.;Name;Betrag (EUR);Tag;;\r\n007;"Müller; ""A""";1.234,50;31.01.2024;;\r\n;;;;;\r\n7;B;2,5;01.02.2024;;\r\n';
  const { run, json } = commandLine({
    "x[1] {a}*.csv": Buffer.from(saved, "latin1"),
    "x1 a.csv": "other\n1\n",
  });
  const table = "./my `t` ${x}[1]'";
  const { code, err } = await run("merge", "x[1] {a}*.csv", table, "-k", "nr.");
  expect([code, err.match(/separated by ';'/g)?.length, /Spark would need/.test(err)]).toEqual([0, 1, false]);
  expect(await json("changes", table)).toMatchObject([
    { "Nr.": "007", Name: 'Müller; "A"', "Betrag (EUR)": 1234.5, Tag: "2024-01-31" },
    { "Nr.": "7", Name: "B", "Betrag (EUR)": 2.5, Tag: "2024-02-01" },
  ]);
  expect(await json("merge", "x[1] {a}*.csv", table, "-k", "Nr.")).toMatchObject([
    { inserted: 0, updated: 0 },
  ]);
  expect(await json("vacuum", table)).toEqual([{ filesDeleted: 0 }]);
});

test("keeps as text what an inferred type would lose", async () => {
  const texts = {
    key: "1.10",
    zip: "00501",
    phone: "+4712345678",
    size: "3d",
    at: "12:30",
    month: "2024-01",
    card: "123456789012345678901",
  };
  const { json } = commandLine({
    "a.csv": `${Object.keys(texts)},n,x\n${Object.values(texts)},0,0.30000000000000004\n`,
  });
  await json("merge", "a.csv", "t", "-k", "key");
  expect(await json("show", "t")).toEqual([{ ...texts, n: 0, x: 0.30000000000000004 }]);
});

test("reads a later file in the table's types", async () => {
  const { json } = await withTable({ "b.csv": "id,code,price,day\n1.0,1.10,2,15/02/2024\n" });
  await json("merge", "b.csv", "t", "-k", "id");
  expect(await json("show", "t")).toEqual([{ id: 1, code: "1.10", price: 2, day: "2024-02-15" }]);
});

test("adds new columns on request, and keeps the values of absent ones", async () => {
  const { run, json } = await withTable({ "b.csv": "id,a.b\n1,x\n2,y\n" });
  expect(await run("merge", "b.csv", "t", "-k", "id")).toEqual(failure(/`a.b`.*--merge-schema/));
  expect((await run("merge", "b.csv", "t", "-k", "id", "--merge-schema")).err).toMatch(
    "lacks `code`, `price`, `day`",
  );
  expect(await json("sql", ROWS)).toMatchObject([
    { id: 1, code: "a", "a.b": "x" },
    { id: 2, code: null, "a.b": "y" },
  ]);
});

describe("refuses, and leaves the table as it was", () => {
  test.each([
    ["b.csv", "id,code\n2,a\n2,b\n", /repeats 1 key, such as id = '2' \(2 rows\)/],
    ["b.csv", "id,code\n,a\n", /1 row with no value for the key `id`/],
    ["b.csv", "id,code\n001,b\n", /id BIGINT cannot hold '001'/],
    ["b.csv", "id,code\n2,a\nA1,b\n", /Line 3 is malformed: in column `id`, 'A1' is no BIGINT/],
    ["b.csv", "id,price\n1,1.239\n", /cannot hold '1.239'/],
    ["b.csv", "id,price\n1,123456789\n", /123456789/],
    ["b.csv", "id,day\n1,2024-01-01 10:00\n", /cannot hold '2024-01-01 10:00'/],
    ["b.csv", "id,day\n1,45322\n", /cannot hold '45322'/],
    ["b.csv", "id\n2.0\n2.5\n", /Line 3 .*'2.5' is no BIGINT/],
    ["b.csv", "id,day\n1,03/04/2024\n", /--option dateFormat="d\/M\/yyyy"/],
    ["b.csv", "idd,code\n1,a\n", /no column `id`. The nearest are `idd`/],
    ["b.csv", "", /is empty/],
    ["_b.csv", "id\n2\n", /hidden/],
    ["b.xlsx", "PK", /Save its sheet as CSV/],
    ["b.json", '{"id":1,"price":1.239}', /cannot hold '1.239'/],
    ["b.json", '{"id":2}\n{"id":', /Line 2/],
  ])("%s %j", async (name, content, message) => {
    const { run, json } = await withTable({ [name]: content });
    expect(await run("merge", name, "t", "-k", "id")).toEqual(failure(message));
    expect(await json("history", "t")).toHaveLength(2);
  });
});

test("--schema and --option settle what was refused", async () => {
  const { json } = await withTable({
    "b.csv": "id,price,day\n001,1.239,03/04/2024\n",
    "c.csv": "id,price\n2,N/A\n",
  });
  await json(
    "merge",
    "b.csv",
    "t",
    "-k",
    "id",
    "--schema",
    "id bigint, price decimal(10,2)",
    "-o",
    "dateFormat=d/M/yyyy",
  );
  await json("merge", "c.csv", "t", "-k", "id", "-o", "nullValue=N/A");
  expect(await json("sql", ROWS)).toMatchObject([{ id: 1, price: 1.24, day: "2024-04-03" }, { id: 2 }]);
});

test("merges JSON by a composite key, with exact numbers and new nested fields", async () => {
  const { run, json } = commandLine({
    "a.json": '[\n {"a": 9007199254740993, "b": "x", "m": 0.123456789012345678, "at": {"city": "Oslo"}}\n]',
    "b.jsonl": '{"a": 9007199254740993, "b": "x", "m": 0.123456789012345679, "at": {"zip": "01"}}\n',
  });
  await json("merge", "a.json", "t", "-k", "a,b", "--schema", "m decimal(20,18)");
  expect(await run("merge", "b.jsonl", "t", "-k", "a,b")).toEqual(failure("zip"));
  await json("merge", "b.jsonl", "t", "-k", "a", "-k", "b", "--merge-schema");
  expect((await run("show", "t", "--json")).out).toBe(
    '{"a":9007199254740993,"at":{"city":null,"zip":"01"},"b":"x","m":0.123456789012345679}\n',
  );
});

test("casts Parquet only where no value changes", async () => {
  const { folder, run, json } = await withTable({});
  await json(
    "sql",
    `CREATE TABLE a USING parquet LOCATION '${folder}/a.parquet' AS SELECT 2 AS id, 0.1d AS price;
     CREATE TABLE b USING parquet LOCATION '${folder}/b.parquet' AS SELECT 1.5d AS id`,
  );
  await json("merge", "a.parquet", "t", "-k", "id");
  expect(await run("merge", "b.parquet", "t", "-k", "id")).toEqual(failure("cannot hold '1.5'"));
  expect(await json("sql", ROWS)).toMatchObject([{ id: 1 }, { id: 2, price: 0.1 }]);
});

test("refuses a pattern whose files have their columns in different orders", async () => {
  const { run } = commandLine({ "1.csv": "id,a,b\n1,x,y\n", "2.csv": "id,b,a\n2,y,x\n" });
  expect(await run("merge", "*.csv", "t", "-k", "id")).toEqual(failure("CSV_HEADER_MISMATCH"));
});

test("warns of spaces around a key", async () => {
  const { run } = commandLine({ "a.csv": "sku,n\nA1,1\nA1 ,2\n" });
  expect((await run("merge", "a.csv", "t", "-k", "sku")).err).toMatch("spaces around 'A1 '");
});

test("makes no table in a folder that holds other files", async () => {
  const { run } = commandLine({ "data/a.csv": "id\n1\n" });
  expect(await run("merge", "data/a.csv", "./data", "-k", "id")).toEqual(failure("a folder of its own"));
  expect(fs.readdirSync("data")).toEqual(["a.csv"]);
});

test.each(["parquet", "csv"])(
  "makes no table over a folder of plain %s files, which VACUUM would delete",
  async (format) => {
    const { run } = commandLine({ "a.csv": "id\n1\n" });
    await newSession().range(3).write.format(format).save("./plain");
    expect(await run("merge", "a.csv", "./plain", "-k", "id")).toEqual(failure("a folder of its own"));
    expect(fs.existsSync("plain/_delta_log")).toBe(false);
  },
);

test("a key that pandas wrote as 1.0 is the 1 of a later file", async () => {
  const { json } = commandLine({ "a.csv": "id,v\n1.0,a\n2.0,b\n", "b.csv": "id,v\n1,c\n" });
  await json("merge", "a.csv", "t", "-k", "id");
  expect(await json("merge", "b.csv", "t", "-k", "id")).toMatchObject([{ inserted: 0, updated: 1 }]);
});
