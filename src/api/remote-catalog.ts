// `spark.catalog` of a Spark Connect session: the server answers.
import { bindArguments, isGiven, requireString } from "../column/index.js";
import type { ConnectBackend } from "../connect/index.js";
import type { Value } from "../values/index.js";
import {
  Catalog,
  type CatalogColumn,
  type CatalogDatabase,
  type CatalogFunction,
  type CatalogTable,
} from "./catalog.js";
import type { SessionState } from "./state.js";

type Row = readonly Value[];

function recordOf<Shape>(fields: readonly string[], row: Row): Shape {
  return Object.fromEntries(fields.map((field, index) => [field, row[index]])) as Shape;
}

function databaseOf([name, catalog, description, locationUri]: Row): CatalogDatabase {
  return { name, catalog, description, locationUri } as CatalogDatabase;
}

function tableOf([name, catalog, given, description, tableType, isTemporary]: Row): CatalogTable {
  const namespace = (given ?? []) as string[];
  const database = namespace.length === 1 ? namespace[0] : null;
  return { name, catalog, namespace, database, description, tableType, isTemporary } as CatalogTable;
}

function functionOf([name, , , description, , isTemporary]: Row): CatalogFunction {
  return { name, description, isTemporary } as CatalogFunction;
}

const COLUMN_FIELDS = ["name", "description", "dataType", "nullable", "isPartition", "isBucket", "isCluster"];

export class RemoteCatalog extends Catalog {
  readonly #backend: ConnectBackend;

  constructor(session: SessionState, backend: ConnectBackend) {
    super(session);
    this.#backend = backend;
  }

  /** The first `required` of the parameters `names` must be given. */
  async #call(
    method: string,
    names: readonly string[] = [],
    args: readonly unknown[] = [],
    required = 1,
  ): Promise<Row[]> {
    const given = bindArguments(method, names, args);
    const [first, second] = names.map((name, index) =>
      index < required || isGiven(given[name]) ? requireString(name, given[name]) : undefined,
    );
    return this.#backend.catalog(method, first, second);
  }

  async #value<Result>(
    method: string,
    names?: readonly string[],
    args?: readonly unknown[],
  ): Promise<Result> {
    return (await this.#call(method, names, args))[0][0] as Result;
  }

  override currentCatalog(): Promise<string> {
    return this.#value("currentCatalog");
  }

  override currentDatabase(): Promise<string> {
    return this.#value("currentDatabase");
  }

  override async setCurrentCatalog(catalogName: string): Promise<void> {
    await this.#call("setCurrentCatalog", ["catalogName"], [catalogName]);
  }

  override async setCurrentDatabase(dbName: string): Promise<void> {
    await this.#call("setCurrentDatabase", ["dbName"], [dbName]);
  }

  override async listCatalogs(pattern?: unknown): Promise<{ name: string; description: string | null }[]> {
    const rows = await this.#call("listCatalogs", ["pattern"], [pattern], 0);
    return rows.map((row) => recordOf(["name", "description"], row));
  }

  override async listDatabases(pattern?: unknown): Promise<CatalogDatabase[]> {
    return (await this.#call("listDatabases", ["pattern"], [pattern], 0)).map(databaseOf);
  }

  override async getDatabase(dbName: string): Promise<CatalogDatabase> {
    return databaseOf((await this.#call("getDatabase", ["dbName"], [dbName]))[0]);
  }

  override databaseExists(dbName: string): Promise<boolean> {
    return this.#value("databaseExists", ["dbName"], [dbName]);
  }

  override async listTables(...args: unknown[]): Promise<CatalogTable[]> {
    return (await this.#call("listTables", ["dbName", "pattern"], args, 0)).map(tableOf);
  }

  override async getTable(tableName: string): Promise<CatalogTable> {
    return tableOf((await this.#call("getTable", ["tableName"], [tableName]))[0]);
  }

  override tableExists(...args: unknown[]): Promise<boolean> {
    return this.#value("tableExists", ["tableName", "dbName"], args);
  }

  override async listColumns(...args: unknown[]): Promise<CatalogColumn[]> {
    const rows = await this.#call("listColumns", ["tableName", "dbName"], args);
    return rows.map((row) => recordOf(COLUMN_FIELDS, row));
  }

  override async listFunctions(...args: unknown[]): Promise<CatalogFunction[]> {
    return (await this.#call("listFunctions", ["dbName", "pattern"], args, 0)).map(functionOf);
  }

  override async getFunction(functionName: string): Promise<CatalogFunction> {
    return functionOf((await this.#call("getFunction", ["functionName"], [functionName]))[0]);
  }

  override functionExists(functionName: string): Promise<boolean> {
    return this.#value("functionExists", ["functionName"], [functionName]);
  }

  override async cacheTable(tableName: string): Promise<void> {
    await this.#call("cacheTable", ["tableName"], [tableName]);
  }

  override async uncacheTable(tableName: string): Promise<void> {
    await this.#call("uncacheTable", ["tableName"], [tableName]);
  }

  override isCached(tableName: string): Promise<boolean> {
    return this.#value("isCached", ["tableName"], [tableName]);
  }

  override async clearCache(): Promise<void> {
    await super.clearCache();
    await this.#call("clearCache");
  }

  override async refreshByPath(path: string): Promise<void> {
    await this.#call("refreshByPath", ["path"], [path]);
  }

  override async recoverPartitions(tableName: string): Promise<void> {
    await this.#call("recoverPartitions", ["tableName"], [tableName]);
  }

  override async refreshTable(tableName: string): Promise<void> {
    await this.#call("refreshTable", ["tableName"], [tableName]);
  }
}
