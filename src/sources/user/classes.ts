// PySpark's classes for a source of the user's own. Any method may be async, and a reader or writer a plain object.
import type { RecordBatch, Table } from "apache-arrow";
import type { Struct } from "../../types/index.js";
import type { Row } from "../../values/index.js";

type Awaitable<Value> = Value | Promise<Value>;

/** Each item is a row, as an array or an object, or else an Arrow batch or table. */
export type SourceRows = Iterable<object> | AsyncIterable<object> | RecordBatch | Table;

/** An object that JSON can hold. */
export type SourceOffset = object;

/** The options of a read or a write, as text. */
export class DataSourceOptions extends Map<string, string> {
  /** The value of a key in any case, or else `fallback`. */
  override get(key: string, fallback?: string): string | undefined {
    return super.get(key.toLowerCase()) ?? fallback;
  }

  /** Whether the key is given, in any case. */
  override has(key: string): boolean {
    return super.has(key.toLowerCase());
  }
}

/** Extend it with the methods that the source supports. Its format is its static `name`, a method or a string. */
export abstract class DataSource {
  constructor(readonly options: DataSourceOptions) {}
  /** The columns of a read that is given none. */
  schema?(): Awaitable<Struct | string>;
  /** For `spark.read`. */
  reader?(schema: Struct): Awaitable<DataSourceReader>;
  /** For `df.write`. */
  writer?(schema: Struct, overwrite: boolean): Awaitable<DataSourceWriter<Row | RecordBatch>>;
  /** For `spark.readStream`. */
  streamReader?(schema: Struct): Awaitable<DataSourceStreamReader>;
  /** For `spark.readStream`, where there is no `streamReader`. */
  simpleStreamReader?(schema: Struct): Awaitable<SimpleDataSourceStreamReader>;
  /** For `df.writeStream`. */
  streamWriter?(schema: Struct, overwrite: boolean): Awaitable<DataSourceStreamWriter<Row | RecordBatch>>;
}

/** A part of a source's data. Any other value serves too. */
export class InputPartition<Value = unknown> {
  constructor(readonly value: Value) {}
}

/** What `write` may return for `commit`. Any other value serves too. */
export class WriterCommitMessage {}

/** Reads a source for one action. */
export abstract class DataSourceReader {
  /** Without partitions, `read` is called once, with null. */
  partitions?(): Awaitable<readonly unknown[]>;
  /** The rows of one partition. */
  abstract read(partition: unknown): Awaitable<SourceRows>;
}

/** Reads a source for one run of a streaming query. */
export abstract class DataSourceStreamReader {
  /** Where a query with no checkpoint starts. */
  abstract initialOffset(): Awaitable<SourceOffset>;
  /** Where the data ends now. */
  abstract latestOffset(): Awaitable<SourceOffset>;
  /** The parts of the batch between two offsets. */
  abstract partitions(start: SourceOffset, end: SourceOffset): Awaitable<readonly unknown[]>;
  /** The rows of one partition. */
  abstract read(partition: unknown): Awaitable<SourceRows>;
  /** All up to `end` has reached the sink. */
  commit?(end: SourceOffset): unknown;
  /** The query has ended. */
  stop?(): unknown;
}

/** A stream's reader for small batches, which learns each one's end by reading it. */
export abstract class SimpleDataSourceStreamReader {
  /** Where a query with no checkpoint starts. */
  abstract initialOffset(): Awaitable<SourceOffset>;
  /** The next rows, and the offset after them. */
  abstract read(start: SourceOffset): Awaitable<readonly [rows: SourceRows, end: SourceOffset]>;
  /** The rows of an unfinished batch, again. */
  readBetweenOffsets?(start: SourceOffset, end: SourceOffset): Awaitable<SourceRows>;
  /** All up to `end` has reached the sink. */
  commit?(end: SourceOffset): unknown;
}

/** Writes one frame. */
export abstract class DataSourceWriter<Item = Row> {
  /** Gets all the rows. What it returns is the one message of `commit`. */
  abstract write(iterator: AsyncIterable<Item>): unknown;
  /** Makes what `write` wrote count. */
  commit?(messages: unknown[]): unknown;
  /** Called if the query, `write` or `commit` fails. */
  abort?(messages: unknown[]): unknown;
}

/** Writes each batch of a stream. After a failure the last batch may come again, with the same id. */
export abstract class DataSourceStreamWriter<Item = Row> {
  /** Gets all the rows. What it returns is the one message of `commit`. */
  abstract write(iterator: AsyncIterable<Item>): unknown;
  /** Makes what `write` wrote count. */
  commit?(messages: unknown[], batchId: number): unknown;
  /** Called if the query, `write` or `commit` fails. */
  abort?(messages: unknown[], batchId: number): unknown;
}

/** A writer that takes Arrow batches. */
export abstract class DataSourceArrowWriter extends DataSourceWriter<RecordBatch> {}

/** A stream's writer that takes Arrow batches. */
export abstract class DataSourceStreamArrowWriter extends DataSourceStreamWriter<RecordBatch> {}
