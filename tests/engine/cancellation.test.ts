import fs from "node:fs";
import { functions as F } from "lakeframe";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { condition, newSession, temporaryFolder } from "../support/session.js";
import { newTable } from "../support/tables.js";

const ENDLESS = "SELECT sum(id % 7) FROM range(1000000000000000)";
const reason = new Error("Stop.");

function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name !== "_change_data")
    .sort();
}

/** Options that abort at the report with this number. */
function abortingAt(last) {
  const controller = new AbortController();
  let reports = 0;
  return { signal: controller.signal, onProgress: () => ++reports === last && controller.abort(reason) };
}

test("run gives its work's result, and reports each step from start to end", async () => {
  const spark = newSession();
  const reports = [];
  const count = await spark.run({ onProgress: (report) => reports.push(report) }, () =>
    spark.range(5).count(),
  );
  expect(count).toBe(5);
  expect([reports[0], reports.at(-1)]).toMatchObject([
    { step: 1, fraction: 0 },
    { step: 1, fraction: 1 },
  ]);
  await expect(spark.run({ signal: 1 }, () => 0)).rejects.toEqual(condition("NOT_EXPECTED_TYPE"));
});

test("a signal stops a running query, and no other", async () => {
  const spark = newSession();
  const endless = await spark.sql(ENDLESS);
  const stopped = expect(spark.run(abortingAt(2), () => endless.collect())).rejects.toBe(reason);
  expect(await spark.range(3).count()).toBe(3);
  await stopped;
  await expect(spark.run({ signal: AbortSignal.abort(reason) }, () => 0)).rejects.toBe(reason);
});

test("the fraction rises while a query runs, and what the handler throws stops it", async () => {
  const spark = newSession();
  const endless = await spark.sql(ENDLESS);
  const onProgress = ({ fraction }) => {
    if (fraction > 0) throw reason;
  };
  await expect(spark.run({ onProgress }, () => endless.collect())).rejects.toBe(reason);
});

describe("an abort at each report in turn leaves no commit and no file", () => {
  const merge =
    "MERGE INTO $t t USING (SELECT * FROM VALUES (1), (9) s(id)) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *";
  test.each([
    ["INSERT INTO $t VALUES (7)", false],
    [merge, false],
    [merge, true],
    ["OPTIMIZE $t", false],
    ["VACUUM $t", false],
  ])("%s, vectors %s", async (statement, vectors) => {
    const { spark, path, name, append, version } = await newTable("id int", [[1], [2]], {
      properties: { "delta.enableDeletionVectors": vectors },
    });
    await append([[3]]);
    const before = filesIn(path);
    let stops = 0;
    for (;;) {
      const outcome = await spark
        .run(abortingAt(stops + 1), () => spark.sql(statement.replace("$t", name)))
        .catch((error) => error);
      if (outcome !== reason) break;
      stops++;
      expect(filesIn(path)).toEqual(before);
    }
    expect(stops).toBeGreaterThan(1);
    expect(await version()).toBeGreaterThan(2);
  });

  test.each(["csv", "parquet"])("an overwrite of %s files", async (format) => {
    const [spark, path] = [newSession(), temporaryFolder()];
    const write = () => spark.range(3).write.format(format).mode("overwrite").save(path);
    await write();
    const before = filesIn(path);
    for (const last of [1, 2]) await expect(spark.run(abortingAt(last), write)).rejects.toBe(reason);
    expect(filesIn(path)).toEqual(before);
  });
});

test.each([true, false])(
  "a terminal gets a bar for long work, with lakeframe.progressBar %s",
  async (wanted) => {
    const spark = newSession({ "lakeframe.progressBar": wanted });
    const { isTTY } = process.stderr;
    process.stderr.isTTY = true;
    vi.stubEnv("TERM", "xterm");
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => {
      process.stderr.isTTY = isTTY;
      write.mockRestore();
      vi.useRealTimers();
      vi.unstubAllEnvs();
    });
    const slow = F.udf(() => (vi.advanceTimersByTime(3000), 1), "int");
    await spark.range(1).select(slow("id")).collect();
    expect(write.mock.calls.map(([text]) => text)).toEqual(
      wanted ? [expect.stringMatching(/\[[= ]+\] \d+% of step 1, 3s$/), "\r\x1b[K"] : [],
    );
  },
);
