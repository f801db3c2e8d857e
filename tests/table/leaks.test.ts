// Secrets and control characters stay out of results, errors, warnings and the log.
import fs from "node:fs";
import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { SparkException, warn } from "../../src/errors/index.js";
import { sessionAfter } from "./support.js";

const REDACTED = "*********(redacted)";
const KEY = "hunter2, )('hunt";
const KEY_SQL = `"${KEY}"`;

/** All that Node would print of the error. */
async function printedError(action: () => unknown) {
  try {
    await action();
  } catch (error) {
    return inspect(error);
  }
  throw new Error("It did not fail.");
}

test("commands that show properties and options redact them", async () => {
  const secrets =
    "'db.password' = 'hunter2', source = 'x?token=hunter2', 'jdbc.url' = 'hunter2', team = 'data'";
  const { rows, run } = await sessionAfter(
    `CREATE TABLE t (id INT) TBLPROPERTIES (${secrets})`,
    `CREATE TABLE p (id INT) USING parquet OPTIONS (password 'hunter2') TBLPROPERTIES (${secrets})`,
    `CREATE VIEW v TBLPROPERTIES (${secrets}) AS SELECT 1 AS id`,
    `CREATE SCHEMA s WITH DBPROPERTIES (${secrets})`,
  );
  const commands = ["SHOW TBLPROPERTIES", "SHOW CREATE TABLE", "DESCRIBE EXTENDED"];
  const statements = commands.flatMap((command) => ["t", "p", "v"].map((name) => `${command} ${name}`));
  for (const sql of [...statements, "DESCRIBE SCHEMA EXTENDED s"]) {
    const shown = JSON.stringify(await rows(sql));
    expect(shown, sql).toMatch(/team\W+data/);
    expect(shown, sql).not.toContain("hunter2");
  }
  await run("CREATE TABLE copy LIKE t");
  expect(await rows("SHOW TBLPROPERTIES copy ('db.password')")).toEqual([["db.password", REDACTED]]);
  await run("SET spark.redaction.regex = (?i)TEAM");
  expect(await rows("SHOW TBLPROPERTIES copy ('db.password')")).toEqual([["db.password", "hunter2"]]);
  expect(await rows("SHOW TBLPROPERTIES copy ('team')")).toEqual([["team", REDACTED]]);
});

test("the history hides a password that was a property", async () => {
  const { lastCommit } = await sessionAfter(
    "CREATE TABLE t (id INT)",
    "ALTER TABLE t SET TBLPROPERTIES (password = 'hun\"ter2', team = 'data')",
  );
  const { operationParameters } = await lastCommit("t");
  expect(JSON.parse(operationParameters.get("properties"))).toEqual({ password: REDACTED, team: "data" });
});

test.each([
  "CREATE TABLE t (id INT) OPTIONS (fs.s3a.secret.key 'hunter2' oops)",
  "CREATE TABLE t (id INT) OPTIONS (fs.s3a.secret.key hunter2)",
  "CREATE TABLE t (id INT) OPTIONS ('fs.s3a.secret.key' = 'hunter2",
  "CREATE TABLE t (id INT) OPTIONS ('fs.s3a.secret.key = 'hunter2')",
  "CREATE TABLE t (id INT) OPTIONS (password 'it's hunter2')",
  "CREATE TABLE t (id INT) OPTIONS (password\n  'hunter2' oops)",
  "CREATE TABLE t (id INT) OPTION (`fs.azure.account.key.a` 'hunter2')",
  "CREATE TABLE t (id INT) LOCATION 's3a://me:hunter2@bucket/t' oops oops",
  "SET fs.s3a.secret.key=hunter2'",
  "SELECT aes_encrypt(v,\n 'hunter2hunter2ab' FROM t",
])("a syntax error does not echo the secret in %j", async (sql) => {
  const { spark } = await sessionAfter();
  const printed = await printedError(() => spark.sql(sql));
  expect(printed).toMatch(/PARSE_SYNTAX_ERROR.*line \d, column \d+/);
  expect(printed).not.toContain("hunter2");
});

test("a syntax error beside a column named token is shown whole", async () => {
  const { spark } = await sessionAfter();
  await expect(spark.sql("SELECT token FROM t WHERE a = 'x' GRUOP BY a")).rejects.toThrow(
    "a = 'x' GRUOP BY a",
  );
});

test("the key of an AES call is not stored in the log", async () => {
  const hidden = `hex(aes_encrypt(v, ${KEY_SQL}, 'ECB'))`;
  const twice = `CAST(aes_decrypt(aes_encrypt(v, ${KEY_SQL}), ${KEY_SQL}) AS STRING)`;
  const { spark, warehouse, objects } = await sessionAfter(
    "CREATE TABLE t AS SELECT * FROM VALUES (1, 'a'), (2, 'b'), (3, 'c') AS x(id, v)",
    `DELETE FROM t WHERE ${hidden} <> '' AND id = 1`,
    `UPDATE t SET id = 4 WHERE ${twice} = 'b'`,
    `MERGE INTO t USING (SELECT 'c' AS w) ON ${twice} = w WHEN MATCHED AND ${hidden} <> '' THEN DELETE`,
    `INSERT INTO t REPLACE WHERE ${twice} = 'z' SELECT 5, 'z'`,
  );
  const frame = await spark.sql("SELECT 6 AS id, 'z' AS v");
  await frame.write.mode("overwrite").option("replaceWhere", `${twice} = 'z'`).saveAsTable("t");
  const log = `${warehouse}/t/_delta_log`;
  for (const file of fs.readdirSync(log))
    expect(fs.readFileSync(`${log}/${file}`, "utf8")).not.toContain("hunt");
  const { operationParameters } = (await objects("DESCRIBE HISTORY t")).find(({ version }) => version === 1)!;
  expect(operationParameters.get("predicate")).toMatch(/aes_encrypt\(v, \*+\(redacted\), ECB, .*id = 1/);
});

test.each([
  `SELECT aes_encrypt(v, ${KEY_SQL}) + 1 FROM t`,
  `SELECT aes_encrypt(v, ${KEY_SQL}, v) + 1 FROM t`,
  `SELECT nope FROM (SELECT aes_encrypt(v, ${KEY_SQL}) FROM t)`,
  `SELECT aes_decrypt(v, ${KEY_SQL}) FROM t`,
  `DELETE FROM t WHERE max(aes_encrypt(v, ${KEY_SQL})) IS NULL`,
  `INSERT INTO t REPLACE WHERE try_aes_decrypt(v, ${KEY_SQL}) IS NOT NULL SELECT 'b'`,
])("the key is not in the error of %s", async (sql) => {
  const { rows } = await sessionAfter("CREATE TABLE t AS SELECT 'a' AS v");
  expect(await printedError(() => rows(sql))).not.toContain("hunt");
});

test("the key is not in a plan", async () => {
  const { rows } = await sessionAfter();
  const [[plan]] = await rows(`EXPLAIN SELECT aes_encrypt('a', ${KEY_SQL})`);
  expect(plan).toContain("aes_encrypt");
  expect(plan).not.toContain("hunt");
});

test("control characters in names and values are escaped in errors, their causes and warnings", async () => {
  const { rows } = await sessionAfter();
  const failures = [
    () => rows("SELECT nope FROM (SELECT 1 AS `a\x1b[2J`)"),
    () => rows("SELECT CAST('a\x1b[2J' AS INT)"),
    () => rows("SELECT raise_error('a\x1b[2J')"),
    () => Promise.reject(new SparkException("FAILED", "It failed.", { cause: new Error("a\x1b[2J") })),
  ];
  for (const fail of failures) {
    const printed = await printedError(fail);
    expect(printed).toMatch(/a\\(u001b|x1B)\[2J/);
    expect(printed).not.toContain("\x1b");
  }
  const emitted = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  warn("ODD_NAME", "a\x1b[2J\r");
  expect(emitted.mock.lastCall![0]).toBe("a\\u001b[2J\\r");
  emitted.mockRestore();
});
