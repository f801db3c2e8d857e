// A target's remembered events: a Delta table in a hidden folder under it. docs/formats.md describes the format.
// A run appends one segment, which counts once the target's commit has named it. Its note says which others still do.
import * as F from "../column/functions/index.js";
import type { Column } from "../column/index.js";
import { notSupported, quoteName } from "../errors/index.js";
import type { DataFrame } from "../api/data-frame.js";
import { retryingConflicts } from "../merge/index.js";
import type { SparkSession } from "../api/spark-session.js";
import { DeltaTable } from "../api/delta-table.js";
import type { Struct } from "../types/index.js";
import { BATCH, column } from "./columns.js";
import { factsOf, historyAfter, type TableFacts } from "./history.js";
import { deletingRemovedFiles, dropOldLog } from "./hooks.js";
import { firstSegmentOf, type Note, type Segment } from "./note.js";
import { fromStored, toStored } from "./stored-columns.js";

export const FOLDER = "_lakeframe_cdc";
const FORMAT = "unified-1";
const EARLIER_FORMATS = ["1", "connect-1"];
const FORMAT_KEY = "lakeframe.cdc.formatVersion";
const NOTE_KEY = "lakeframe.cdc.note";
/** True while the log may have the statistics of an earlier format, which hold values. */
const OLD_LOG_KEY = "lakeframe.cdc.hasOldLog";
const RETENTION_KEY = "delta.deletedFileRetentionDuration";
const MAX_CONFLICTS = 20;

/** Whatever the session's defaults are, a value is in the live data files alone. */
const PROPERTIES = {
  [FORMAT_KEY]: FORMAT,
  "delta.dataSkippingStatsColumns": BATCH,
  "delta.enableChangeDataFeed": "false",
  "delta.enableDeletionVectors": "false",
  "delta.appendOnly": "false",
  "delta.logRetentionDuration": "interval 1 day",
  [RETENTION_KEY]: "interval 1 hour",
  // Spark does not add this feature to a table by itself.
  "delta.feature.timestampNtz": "supported",
};

function noteIn({ properties }: TableFacts): Note | undefined {
  const text = properties.get(NOTE_KEY);
  return text === undefined ? undefined : (JSON.parse(text) as Note);
}

function liveSegments({ segment, events }: Note): bigint[] {
  return (events?.segments.map(({ id }) => id) ?? [segment!]).map(BigInt);
}

/** As ranges, by which a scan skips the files of the live segments. */
function isDead(note: Note): Column {
  const bounds = [-1n, ...liveSegments(note), firstSegmentOf(note.batch + 1)];
  return F.or(
    ...bounds.slice(1).map((next, index) => column(BATCH).gt(bounds[index]).and(column(BATCH).lt(next))),
  );
}

export class Memory {
  private constructor(
    readonly table: DeltaTable,
    readonly facts: TableFacts,
  ) {}

  static async find(spark: SparkSession, targetPath: string): Promise<Memory | undefined> {
    const path = `${targetPath}/${FOLDER}`;
    if (!(await DeltaTable.isDeltaTable(spark, path))) return undefined;
    const memory = await Memory.#of(await DeltaTable.forPath(spark, path));
    if ([FORMAT, ...EARLIER_FORMATS].includes(memory.format)) return memory;
    throw notSupported(
      `Format ${quoteName(memory.format)} of the remembered events in ${path}`,
      "Upgrade lakeframe.",
    );
  }

  static async create(spark: SparkSession, targetPath: string): Promise<Memory> {
    const builder = DeltaTable.createIfNotExists(spark)
      .location(`${targetPath}/${FOLDER}`)
      .addColumn(BATCH, "long")
      // A batch makes three commits here.
      .property("delta.checkpointInterval", 30);
    for (const [key, value] of Object.entries(PROPERTIES)) builder.property(key, value);
    // Where another run has made the table meanwhile, its properties may have moved on, which is an error.
    return builder
      .execute()
      .then(
        Memory.#of,
        async (error: unknown) => (await Memory.find(spark, targetPath)) ?? Promise.reject(error),
      );
  }

  static async #of(table: DeltaTable): Promise<Memory> {
    return new Memory(table, await factsOf(table));
  }

  get format(): string {
    return this.facts.properties.get(FORMAT_KEY) ?? "1";
  }

  get isEarlierFormat(): boolean {
    return this.format !== FORMAT;
  }

  /** That of the last batch that was confirmed. */
  get note(): Note | undefined {
    return noteIn(this.facts);
  }

  /** The note that was appended with a segment, while the log has it. */
  async noteOf(segment: string): Promise<Note | undefined> {
    const { commits } = await historyAfter(this.table, -1);
    const text = commits.find(({ userMetadata }) =>
      userMetadata?.includes(`"segment":"${segment}"`),
    )?.userMetadata;
    return text ? (JSON.parse(text) as Note) : undefined;
  }

  read(segments: readonly Segment[], schema: Struct): DataFrame {
    return fromStored(
      this.table.toDF().filter(column(BATCH).isin(segments.map(({ id }) => BigInt(id)))),
      schema,
    );
  }

  async append(note: Note, events: DataFrame, schema: Struct): Promise<void> {
    const rows = toStored(events.withColumn(BATCH, F.lit(BigInt(note.segment!))), schema)
      // A table that began in the format connect-1 keeps its partition column.
      .withColumns(new Map(this.facts.partitionColumns.map((name) => [name, F.lit(false)])));
    const options = { mergeSchema: true, userMetadata: JSON.stringify(note) };
    await retryingConflicts(MAX_CONFLICTS, () =>
      rows.write.format("delta").mode("append").options(options).save(this.table.handle.path),
    );
  }

  /** Sets the properties that `choose` gives for the table as it then is, if any. */
  #setProperties(choose: (now: Memory) => Record<string, string> | undefined): Promise<void> {
    return retryingConflicts(MAX_CONFLICTS, async () => {
      const properties = choose(await Memory.#of(this.table));
      if (properties) await this.table.handle.setProperties(new Map(Object.entries(properties)));
    });
  }

  /** The one commit that takes the table to the present format. */
  migrate(note: Note | undefined): Promise<void> {
    const properties = {
      ...PROPERTIES,
      [OLD_LOG_KEY]: "true",
      ...(note && { [NOTE_KEY]: JSON.stringify(note) }),
    };
    return this.#setProperties((now) => (now.isEarlierFormat ? properties : undefined));
  }

  /** Keeps the note of a batch that the target has committed, for when its history no longer tells, and drops dead segments. */
  async confirm(note: Note): Promise<void> {
    const properties = { [NOTE_KEY]: JSON.stringify(note), [RETENTION_KEY]: PROPERTIES[RETENTION_KEY] };
    await this.#setProperties((now) => ((now.note?.batch ?? -1) < note.batch ? properties : undefined));
    const drop = (): Promise<void> => retryingConflicts(MAX_CONFLICTS, () => this.table.delete(isDead(note)));
    // Another run that confirms this batch may delete the files while this one reads them.
    await deletingRemovedFiles(this.table, () => drop().catch(drop));
  }

  /** Whether the table has rows that the note does not count, as of a run that failed. */
  async hasStrays(note: Note): Promise<boolean> {
    return !(await this.table
      .toDF()
      .filter(isDead(note).or(column(BATCH).geq(firstSegmentOf(note.batch + 1))))
      .isEmpty());
  }

  /** Under the same retention as the target. No segment of an earlier format may be left. */
  async vacuum(target: TableFacts, retentionHours: number | undefined): Promise<void> {
    const retention = target.properties.get(RETENTION_KEY) ?? PROPERTIES[RETENTION_KEY];
    const hasOldLog = this.facts.properties.get(OLD_LOG_KEY) === "true";
    // The commit that removed the old files has their statistics too, so it must not stay the latest.
    if (hasOldLog || this.facts.properties.get(RETENTION_KEY) !== retention)
      await this.#setProperties(() => ({ [RETENTION_KEY]: retention }));
    await this.table.vacuum(retentionHours === 0 ? 0 : null);
    if (hasOldLog && (await dropOldLog(this.table)))
      await this.#setProperties(() => ({ [OLD_LOG_KEY]: "false" }));
  }
}
