// Remembered events of the released formats survive a migration that fails, is killed or races.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { applyChanges } from "lakeframe";
import { afterEach, describe, expect, test, vi } from "vitest";
import { LocalStorage } from "../../src/storage/local.js";
import { filesHolding } from "../cdc/support.js";
import { expectLateEventsInPlace } from "../formats/late-events.js";
import { newSession, sortedRows, temporaryFolder } from "../support/session.js";

const SCRIPT = fileURLToPath(new URL("cdc-process.mjs", import.meta.url));
const FIXTURES = {
  "1": "tests/fixtures/formats/0.1/warehouse",
  "connect-1": "tests/fixtures/connect-formats/0.1",
};
const LATE = [
  [1, "Lima", 20, "U"],
  [2, "Kyiv", 20, "U"],
];
const SPLICED = [
  [1, 10, 20, "Bern"],
  [1, 20, 30, "Lima"],
  [1, 30, null, "Rome"],
  [2, 10, 20, "Oslo"],
  [2, 20, 30, "Kyiv"],
];

afterEach(() => void vi.restoreAllMocks());

function open(format: string) {
  const folder = temporaryFolder();
  for (const name of ["scd1", "scd2"])
    fs.cpSync(`${FIXTURES[format]}/${name}`, `${folder}/${name}`, { recursive: true });
  const spark = newSession({ "spark.databricks.delta.retentionDurationCheck.enabled": false });
  const path = `${folder}/scd2`;
  const [target, memory] = [path, `${path}/_lakeframe_cdc`].map((it) => `delta.\`${it}\``);
  const apply = (events: unknown[]) =>
    applyChanges({
      target,
      source: spark.createDataFrame(events, "id int, city string, seq int, op string"),
      keys: ["id"],
      sequenceBy: "seq",
      applyAsDeletes: "op = 'D'",
      exceptColumnList: ["op", "seq"],
      storedAsScdType: 2,
    });
  const rows = () => sortedRows(spark.sql(`SELECT id, __START_AT, __END_AT, city FROM ${target}`));
  /** The target's rows alone would let another event take the place of Rome's. */
  async function expectRemembered() {
    await expect(apply([[1, "a tie", 30, "U"]])).rejects.toThrow(/CDC_SEQUENCE_TIE/);
    await apply(LATE);
    expect(await rows()).toEqual(SPLICED);
  }
  return { spark, folder, path, target, memory, apply, rows, expectRemembered };
}

/** The write of this number takes effect and then fails, and no later one happens. */
function failFrom(number: number) {
  const writes = { count: 0 };
  for (const method of ["putIfAbsent", "publish", "deleteAll"] as const) {
    const real = LocalStorage.prototype[method] as (...args: unknown[]) => Promise<unknown>;
    vi.spyOn(LocalStorage.prototype, method).mockImplementation(async function (...args) {
      const own = writes.count++;
      const result = own <= number && (await real.apply(this, args));
      if (own >= number) throw new Error("ENOSPC: no space left on device");
      return result;
    } as never);
  }
  return writes;
}

describe.each(Object.keys(FIXTURES))("from format %s", (format) => {
  test("runs in process go on", async () => {
    const { spark, folder } = open(format);
    await expectLateEventsInPlace(spark, folder);
  });

  test("an earlier DELETE is honoured, and VACUUM purges the old files and statistics", async () => {
    const { spark, path, target, apply, rows } = open(format);
    await spark.sql(`DELETE FROM ${target} WHERE id = 1`);
    await spark.sql(`VACUUM ${target} RETAIN 0 HOURS`);
    for (const city of ["Bern", "Rome"])
      expect(await filesHolding(spark, `${path}/_lakeframe_cdc`, city)).toEqual([]);
    await apply(LATE);
    expect(await rows()).toEqual(SPLICED.slice(3));
  });

  test("the events of a run that did not commit do not count", async () => {
    const { spark, memory, apply, rows } = open(format);
    const [names, values] = format === "1" ? ["", ""] : [", __cdc_run, __cdc_is_note", ", 'lost', false"];
    await spark.sql(
      `INSERT INTO ${memory} (id, city, __cdc_sequence, __cdc_kind, __cdc_batch${names}) VALUES (1, 'lost', 25, 'upsert', 1${values})`,
    );
    await apply(LATE);
    expect(await rows()).toEqual(SPLICED);
  });

  test("a failure at any write leaves the batch whole or undone", async () => {
    for (let number = 0; ; number++) {
      const { apply, rows, expectRemembered } = open(format);
      const before = await rows();
      const writes = failFrom(number);
      await apply(LATE).catch((error) => expect(error.message).toMatch(/ENOSPC/));
      vi.restoreAllMocks();
      expect([before, SPLICED]).toContainEqual(await rows());
      await expectRemembered();
      if (writes.count <= number) return expect(number).toBeGreaterThan(5);
    }
  });

  test("runs and a VACUUM race", async () => {
    const { spark, target, apply, rows, expectRemembered } = open(format);
    await Promise.all([...LATE.map((event) => apply([event])), spark.sql(`VACUUM ${target}`)]);
    expect(await rows()).toEqual(SPLICED);
    await expectRemembered();
  });

  test("processes are killed at their first, second and third commit", async () => {
    const { path, expectRemembered } = open(format);
    for (const last of [1, 2, 3]) {
      const child = spawn(process.execPath, [SCRIPT, path, JSON.stringify(LATE)], { stdio: "inherit" });
      const commits = new Set();
      const watchers = [path, `${path}/_lakeframe_cdc`].map((table) =>
        fs.watch(`${table}/_delta_log`, (_, name) => {
          if (/^\d+\.json$/.test(name!) && commits.add(table + name).size >= last) child.kill("SIGKILL");
        }),
      );
      const [code] = await once(child, "close");
      for (const watcher of watchers) watcher.close();
      expect([null, 0]).toContain(code);
    }
    await expectRemembered();
  });
});

test("a run over Spark Connect that committed and then stopped counts", async () => {
  const { spark, target, memory, expectRemembered } = open("connect-1");
  const { userMetadata } = (await (await spark.sql(`DESCRIBE HISTORY ${target}`)).first())!;
  await spark.sql(`UPDATE ${memory} SET __cdc_run = '${userMetadata.split(":").at(-1)}'`);
  await expectRemembered();
});
