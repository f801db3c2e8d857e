// PySpark's classes for a source of the user's own. Any method may be async, and a reader or writer a plain object.
import type { RecordBatch } from "apache-arrow";
import type { ArrowRows } from "../../arrow/index.js";
import type { Struct } from "../../types/index.js";
import type { Row } from "../../values/index.js";

type Awaitable<Value> = Value | Promise<Value>;

/** Each item is a row, as an array or an object, or else an Arrow batch or table. */
export type SourceRows = Iterable<object> | AsyncIterable<object> | ArrowRows;

/** An object that JSON can hold. */
export type SourceOffset = object;

/** The options of a read or a write, as text. Keys ignore case. */
export class DataSourceOptions extends Map<string, string> {
  override get(key: string, fallback?: string): string | undefined {
    return super.get(key.toLowerCase()) ?? fallback;
  }

  override has(key: string): boolean {
    return super.has(key.toLowerCase());
  }
}

/** Extend it with the methods that the source supports. Its format is its static `name`, a method or a string. */
export abstract class DataSource {
  constructor(readonly options: DataSourceOptions) {}
  schema?(): Awaitable<Struct | string>;
  reader?(schema: Struct): Awaitable<DataSourceReader>;
  writer?(schema: Struct, overwrite: boolean): Awaitable<DataSourceWriter<Row | RecordBatch>>;
  streamReader?(schema: Struct): Awaitable<DataSourceStreamReader>;
  simpleStreamReader?(schema: Struct): Awaitable<SimpleDataSourceStreamReader>;
  streamWriter?(schema: Struct, overwrite: boolean): Awaitable<DataSourceStreamWriter<Row | RecordBatch>>;
}

/** A part of a source's data. Any other value serves too. */
export class InputPartition<Value = unknown> {
  constructor(readonly value: Value) {}
}

/** What `write` may return for `commit`. Any other value serves too. */
export class WriterCommitMessage {}

/** Without partitions, `read` is called once, with null. */
export abstract class DataSourceReader {
  partitions?(): Awaitable<readonly unknown[]>;
  abstract read(partition: unknown): Awaitable<SourceRows>;
}

/** `commit` says that all up to `end` has reached the sink; `stop`, that the query has ended. */
export abstract class DataSourceStreamReader {
  abstract initialOffset(): Awaitable<SourceOffset>;
  abstract latestOffset(): Awaitable<SourceOffset>;
  abstract partitions(start: SourceOffset, end: SourceOffset): Awaitable<readonly unknown[]>;
  abstract read(partition: unknown): Awaitable<SourceRows>;
  commit?(end: SourceOffset): unknown;
  stop?(): unknown;
}

/** `read` gives the next rows and the offset after them. `readBetweenOffsets` repeats an unfinished batch. */
export abstract class SimpleDataSourceStreamReader {
  abstract initialOffset(): Awaitable<SourceOffset>;
  abstract read(start: SourceOffset): Awaitable<readonly [rows: SourceRows, end: SourceOffset]>;
  readBetweenOffsets?(start: SourceOffset, end: SourceOffset): Awaitable<SourceRows>;
  commit?(end: SourceOffset): unknown;
}

/** `write` gets all the rows. What it returns goes to `commit`; after a failure `abort` is called. */
export abstract class DataSourceWriter<Item = Row> {
  abstract write(iterator: AsyncIterable<Item>): unknown;
  commit?(messages: unknown[]): unknown;
  abort?(messages: unknown[]): unknown;
}

/** As `DataSourceWriter`, for each batch. After a failure the last batch may come again, with the same id. */
export abstract class DataSourceStreamWriter<Item = Row> {
  abstract write(iterator: AsyncIterable<Item>): unknown;
  commit?(messages: unknown[], batchId: number): unknown;
  abort?(messages: unknown[], batchId: number): unknown;
}

/** A writer that takes Arrow batches. */
export abstract class DataSourceArrowWriter extends DataSourceWriter<RecordBatch> {}

/** A stream's writer that takes Arrow batches. */
export abstract class DataSourceStreamArrowWriter extends DataSourceStreamWriter<RecordBatch> {}
