import fc from "fast-check";
import { applyChanges, DeltaTable } from "lakeframe";
import { assertDataFrameEqual } from "lakeframe/testing";
import { describe, expect, test } from "vitest";
import { newSession } from "../tests/support/session.js";
import { expectedAfterEdit, expectedRows, type ModelEvent, type ModelOptions } from "./support/cdc-model.js";
import { runs } from "./support/runs.js";

const VALUES = "id int, a int, b struct<x int, y int>";
/** Keys are independent, so each run tries this many timelines for the price of one. */
const KEYS = 120;
const BATCHES = 4;

const small = fc.option(fc.integer({ min: 1, max: 2 }), { freq: 3 });
const values = { a: small, b: fc.option(fc.record({ x: small, y: small }), { freq: 3 }) };
const id = fc.nat(KEYS - 1);
const seq = fc.nat(8);
const batchNumbers = fc.array(fc.nat(BATCHES - 1), { minLength: 1, maxLength: 2 });

/** Each event arrives in one batch or two, or twice in one. */
const deliveries = fc.uniqueArray(
  fc.record({
    event: fc.record({ id, seq, op: fc.constantFrom("U", "U", "D"), ...values }),
    at: batchNumbers,
  }),
  {
    selector: ({ event }) => `${event.id}@${event.seq}`,
    maxLength: KEYS * 6,
    size: "max",
    minLength: KEYS * 3,
  },
);
const truncations = fc.array(
  fc.record({ event: seq.map((at) => ({ id: null, seq: at, op: "T", a: null, b: null })), at: batchNumbers }),
  { minLength: 1, maxLength: 2 },
);
const existingRows = fc.uniqueArray(fc.record({ id, ...values }), {
  selector: (row) => row.id,
  maxLength: KEYS / 2,
  size: "max",
});

function batchesOf(delivered): ModelEvent[][] {
  return Array.from({ length: BATCHES }, (_, batch) =>
    delivered.flatMap(({ event, at }) => at.filter((it) => it === batch).map(() => event)),
  );
}

function expectSoundHistory(rows) {
  for (const row of rows) {
    const [start, end] = [row.__START_AT ?? -1, row.__END_AT ?? Infinity];
    const overlapping = rows.filter(
      (it) => it.id === row.id && (it.__START_AT ?? -1) < end && start < (it.__END_AT ?? Infinity),
    );
    // Two current rows would overlap, and an empty row would not even overlap itself.
    expect(overlapping).toEqual([row]);
  }
}

async function createTarget(spark, target: string, options: ModelOptions, existing) {
  const extras = [
    ...(options.softDelete ? ["false AS deleted"] : []),
    ...(options.storedAsScdType === 2 ? ["int(null) AS __START_AT", "int(null) AS __END_AT"] : []),
  ];
  await spark
    .createDataFrame(existing, VALUES)
    .selectExpr("*", ...extras)
    .write.saveAsTable(target);
}

const TRUNCATES = { applyAsTruncates: "op = 'T'" };
const SOFT = { softDelete: "deleted" };
const PARTIAL = { ignoreNullUpdates: true };
/** The other two ways with orphans depend on order by nature. */
const UPDATES = { applyAsUpdates: "op = 'U' AND a = 1", orphanUpdates: "insert" } as const;
const HISTORY = { storedAsScdType: 2 } as const;

describe("the target depends on the set of events alone", () => {
  test.for([
    {},
    SOFT,
    PARTIAL,
    TRUNCATES,
    { ...SOFT, ...PARTIAL },
    { ...SOFT, ...PARTIAL, ...TRUNCATES },
    { ...UPDATES, forgetDeletesAfter: "2 days" },
    HISTORY,
    { ...HISTORY, ...UPDATES },
    { ...HISTORY, ...SOFT },
    { ...HISTORY, ...PARTIAL },
    { ...HISTORY, trackHistoryColumnList: ["a"] },
    { ...HISTORY, ...SOFT, ...PARTIAL, trackHistoryExceptColumnList: ["a"] },
  ])("%j", async (options: ModelOptions) => {
    const spark = newSession();
    let tables = 0;
    const extra = "applyAsTruncates" in options ? truncations : fc.constant([]);
    await fc.assert(
      fc.asyncProperty(deliveries, extra, existingRows, async (delivered, truncated, existing) => {
        const target = `t${++tables}`;
        const batches = batchesOf([...delivered, ...truncated]);
        await createTarget(spark, target, options, existing);
        for (const batch of batches) {
          const source = spark.createDataFrame(batch, `${VALUES}, seq int, op string`);
          await applyChanges({
            target,
            source,
            keys: "id",
            sequenceBy: "seq",
            applyAsDeletes: "op = 'D'",
            exceptColumnList: ["op", "seq"],
            ...options,
          });
        }
        const table = await spark.table(target);
        await assertDataFrameEqual(table, expectedRows([...new Set(batches.flat())], options, existing), {
          showOnlyDiff: true,
        });
        if (options.storedAsScdType === 2) expectSoundHistory(await table.collect());
      }),
      { ...runs(1), endOnFailure: true },
    );
  });

  test.for([{}, { ...SOFT, ...PARTIAL }, HISTORY])(
    "of a change feed, cut even within a commit: %j",
    async (options: ModelOptions) => {
      const spark = newSession();
      let tables = 0;
      await fc.assert(
        fc.asyncProperty(deliveries, async (delivered) => {
          const target = `t${++tables}`;
          const changes = delivered.flatMap(({ event: { seq, op, ...row }, at }) => {
            const change = (type: string) => ({ ...row, _change_type: type, _commit_version: seq });
            if (op === "D") return [{ event: change("delete"), at }];
            const preImage = {
              event: { ...change("update_preimage"), a: 9 },
              at: [(row.id + seq) % BATCHES],
            };
            return [{ event: change("update_postimage"), at }, preImage];
          });
          for (const batch of batchesOf(changes)) {
            const source = spark.createDataFrame(
              batch,
              `${VALUES}, _change_type string, _commit_version long`,
            );
            await applyChanges({ target, source, keys: "id", ...options });
          }
          const expected = expectedRows(
            delivered.map(({ event }) => event as ModelEvent),
            options,
          );
          await assertDataFrameEqual((await DeltaTable.forName(spark, target)).toDF(), expected, {
            showOnlyDiff: true,
          });
        }),
        { ...runs(1), endOnFailure: true },
      );
    },
  );

  test.for([{}, HISTORY])(
    "when the batches run at once, ordered by two columns: %j",
    async (options: ModelOptions) => {
      const spark = newSession();
      let tables = 0;
      await fc.assert(
        fc.asyncProperty(deliveries, async (delivered) => {
          const target = `t${++tables}`;
          const apply = (batch: ModelEvent[]) =>
            applyChanges({
              target,
              source: spark
                .createDataFrame(batch, `${VALUES}, seq int, op string`)
                .selectExpr("*", "seq div 3 AS major", "seq % 3 AS minor"),
              keys: "id",
              sequenceBy: ["major", "minor"],
              applyAsDeletes: "op = 'D'",
              columnList: ["id", "a", "b"],
              ...options,
            });
          await Promise.all(batchesOf(delivered).map(apply));
          const period = ["__START_AT", "__END_AT"].map(
            (name) => `${name}.major * 3 + ${name}.minor AS ${name}`,
          );
          const rows = (await spark.table(target)).selectExpr(
            "id",
            "a",
            "b",
            ...(options === HISTORY ? period : []),
          );
          await assertDataFrameEqual(
            rows,
            expectedRows(
              delivered.map(({ event }) => event as ModelEvent),
              options,
            ),
            { showOnlyDiff: true },
          );
        }),
        { ...runs(1), endOnFailure: true },
      );
    },
  );
});

describe("edits by hand", () => {
  /** In SCD 2, some edits reach only the rows with an even start. */
  const edit = ({ id, __START_AT: start = id >> 3 }) => {
    if (id % 6 === 1 || (id % 6 === 2 && start % 2 === 0)) return null;
    if (id % 6 === 3 || (id % 6 === 4 && start % 2 === 0)) return { a: id % 4 === 0 ? 7 : null };
    return id % 6 === 5 ? { b: null } : {};
  };
  const statements = (start: string) => [
    `DELETE FROM t WHERE id % 6 = 1 OR (id % 6 = 2 AND ${start} % 2 = 0)`,
    `UPDATE t SET a = if(id % 4 = 0, 7, NULL) WHERE id % 6 = 3 OR (id % 6 = 4 AND ${start} % 2 = 0)`,
    "UPDATE t SET b = NULL WHERE id % 6 = 5",
  ];

  /** Edits that no event could have made. */
  const oddStatements = ({ softDelete, storedAsScdType }: ModelOptions) => {
    const period = storedAsScdType === 2;
    const rest = `${softDelete ? ", id % 2 = 0" : ""}${period ? ", 3, NULL" : ""}`;
    return [
      "UPDATE t SET b = named_struct('x', 9, 'y', int(NULL)) WHERE id % 5 = 0",
      `INSERT INTO t SELECT int(id), 9, NULL${rest} FROM range(${KEYS}) WHERE id NOT IN (SELECT id FROM t)`,
      ...(softDelete ? ["UPDATE t SET deleted = NOT deleted WHERE id % 5 = 1"] : []),
      ...(period ? ["UPDATE t SET __END_AT = __START_AT + 1 WHERE id % 5 = 2"] : []),
    ];
  };

  test.for([
    {},
    PARTIAL,
    { ...SOFT, ...PARTIAL },
    HISTORY,
    { ...HISTORY, ...SOFT, ...PARTIAL, trackHistoryExceptColumnList: ["a"] },
    ...(process.env.PROPERTY_RUNS
      ? [
          SOFT,
          { ...HISTORY, ...SOFT },
          { ...HISTORY, ...PARTIAL },
          { ...HISTORY, trackHistoryColumnList: ["b"] },
        ]
      : []),
  ])("outrank the events up to then, with or without a VACUUM: %j", async (options: ModelOptions) => {
    await fc.assert(
      fc.asyncProperty(deliveries, fc.nat(2), async (delivered, vacuumAt) => {
        const spark = newSession();
        const apply = (batch: unknown[]) =>
          applyChanges({
            target: "t",
            source: spark.createDataFrame(batch, `${VALUES}, seq int, op string`),
            keys: "id",
            sequenceBy: "seq",
            applyAsDeletes: "op = 'D'",
            exceptColumnList: ["op", "seq"],
            ...options,
          });
        const [first, second, ...later] = batchesOf(delivered);
        const before = new Set([...first, ...second]);
        await apply([...before]);
        const start = options.storedAsScdType === 2 ? "__START_AT" : "shiftright(id, 3)";
        for (const statement of statements(start)) await spark.sql(statement);
        for (const [index, batch] of later.entries()) {
          if (index === vacuumAt) await spark.sql("VACUUM t");
          await apply(batch);
        }
        const after = [...new Set(later.flat())].filter((event) => !before.has(event));
        const expected = expectedAfterEdit([...before], edit, after, options);
        await assertDataFrameEqual(await spark.table("t"), expected, { showOnlyDiff: true });

        for (const statement of oddStatements(options)) await spark.sql(statement);
        const edited = await (await spark.table("t")).localCheckpoint();
        // A delete before all events means nothing, but has each row of its key written again.
        const early = Array.from({ length: KEYS }, (_, id) => ({ id, seq: -1, op: "D", a: null, b: null }));
        const known = new Set(delivered.map(({ event }) => event.id));
        await apply(early.filter(({ id }) => known.has(id)));
        await assertDataFrameEqual(await spark.table("t"), edited, { showOnlyDiff: true });
      }),
      { ...runs(1), endOnFailure: true },
    );
  });
});
