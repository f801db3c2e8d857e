import { currentSchema, schemaName, type SchemaName, tableName, type ViewEntry } from "../catalog/index.js";
import { bindArguments, bindWithOptions, type ByKeyword, isGiven, requireString } from "../column/index.js";
import { readEach } from "../delta/index.js";
import { isCached } from "../engine/index.js";
import { wrongArgumentType } from "../errors/index.js";
import type { DataFrame } from "./data-frame.js";
import type { StorageLevel } from "../frame/storage-level.js";
import { findFunction, lookupFunction } from "../functions/index.js";
import {
  findTable,
  holdsDeltaLog,
  isDelta,
  isView,
  requireTable,
  type StoredTable,
} from "../reader/tables.js";
import type { Name } from "../sql/commands/index.js";
import { parseTableName } from "../sql/index.js";
import { clearCache, requireTableOrView, setCached } from "../table/caching.js";
import { commentOf } from "../table/describe.js";
import { describe } from "../table/description.js";
import { use } from "../table/namespaces.js";
import { listFunctions, listTables, namesIn, schemaFacts } from "../table/show.js";
import { fromUser, type Struct, T } from "../types/index.js";
import type { SessionState } from "./state.js";

export interface CatalogDatabase {
  readonly name: string;
  readonly catalog: string;
  readonly description: string;
  readonly locationUri: string;
}

export interface CatalogTable {
  readonly name: string;
  readonly catalog: string | null;
  readonly namespace: readonly string[];
  readonly database: string | null;
  readonly description: string | null;
  readonly tableType: "MANAGED" | "EXTERNAL" | "VIEW" | "TEMPORARY";
  readonly isTemporary: boolean;
}

export interface CatalogColumn {
  readonly name: string;
  readonly description: string | null;
  readonly dataType: string;
  readonly nullable: boolean;
  readonly isPartition: boolean;
  readonly isBucket: boolean;
  readonly isCluster: boolean;
}

export interface CatalogFunction {
  readonly name: string;
  readonly description: string | null;
  readonly isTemporary: boolean;
}

type InDatabase =
  [tableName: string, dbName?: string | null] | ByKeyword<{ tableName: string; dbName: string }>;
type Listing =
  [dbName?: string | null, pattern?: string | null] | ByKeyword<{ dbName: string; pattern: string }>;

function optionalText(name: string, value: unknown): string | undefined {
  return isGiven(value) ? requireString(name, value) : undefined;
}

function nameOf(parameter: string, value: unknown): Name {
  return parseTableName(requireString(parameter, value));
}

function nameInDatabase(method: string, args: readonly unknown[]): Name {
  const { tableName, dbName } = bindArguments(method, ["tableName", "dbName"], args);
  return [...(isGiven(dbName) ? nameOf("dbName", dbName) : []), ...nameOf("tableName", tableName)];
}

function tableType(found: StoredTable | ViewEntry | undefined): CatalogTable["tableType"] {
  if (!found) return "TEMPORARY";
  if (isView(found)) return "VIEW";
  return found.entry.managed ? "MANAGED" : "EXTERNAL";
}

/** `spark.catalog`: the tables, views, schemas and functions that a session can name. In a pattern, `*` is any text and `|` is "or". */
export class Catalog {
  readonly #session: SessionState;

  /** @internal */
  constructor(session: SessionState) {
    this.#session = session;
  }

  /** The catalog in which names of one or two parts are looked up. */
  async currentCatalog(): Promise<string> {
    return currentSchema(this.#session.settings)[0];
  }

  /** The schema in which names of one part are looked up. */
  async currentDatabase(): Promise<string> {
    return currentSchema(this.#session.settings)[1];
  }

  /** Sets the catalog in which names of one or two parts are looked up. */
  async setCurrentCatalog(catalogName: string): Promise<void> {
    await use(this.#session, { level: "catalog", name: [requireString("catalogName", catalogName)] });
  }

  /** Sets the schema in which names of one part are looked up. */
  async setCurrentDatabase(dbName: string): Promise<void> {
    await use(this.#session, { level: "schema", name: nameOf("dbName", dbName) });
  }

  /** The catalogs, or those whose names match a pattern. */
  async listCatalogs(
    pattern?: string | { pattern: string },
  ): Promise<{ name: string; description: string | null }[]> {
    const names = await namesIn(this.#session, [], optionalText("pattern", pattern));
    return names.map((name) => ({ name, description: null }));
  }

  async #database(name: SchemaName): Promise<CatalogDatabase> {
    const { comment, location } = await schemaFacts(this.#session, name);
    return { name: name[1], catalog: name[0], description: comment, locationUri: location };
  }

  /** The schemas of the current catalog, or those whose names match a pattern. */
  async listDatabases(pattern?: string | { pattern: string }): Promise<CatalogDatabase[]> {
    const catalog = await this.currentCatalog();
    const names = await namesIn(this.#session, [catalog], optionalText("pattern", pattern));
    return Promise.all(names.map((name) => this.#database([catalog, name])));
  }

  /** Describes a schema. It throws if there is none. */
  async getDatabase(dbName: string): Promise<CatalogDatabase> {
    return this.#database(schemaName(nameOf("dbName", dbName), this.#session.settings));
  }

  /** Whether a schema has this name. */
  async databaseExists(dbName: string): Promise<boolean> {
    const { catalog, settings } = this.#session;
    return (await catalog.current()).has(schemaName(nameOf("dbName", dbName), settings));
  }

  /** A table that cannot be read is still listed, without its comment. */
  async #table(parts: Name): Promise<CatalogTable> {
    const session = this.#session;
    const isTemporary = session.views.has(parts);
    const name = isTemporary ? parts : tableName(parts, session.settings);
    const found = isTemporary ? undefined : await findTable(session, parts);
    const described = await describe(session, parts).catch(() => undefined);
    return {
      name: name.at(-1)!,
      catalog: name.at(-3) ?? null,
      namespace: name.slice(-2, -1),
      database: name.at(-2) ?? null,
      description: described?.comment ?? null,
      tableType: tableType(found),
      isTemporary,
    };
  }

  /** A schema's tables and views, and the session's temporary views. */
  async listTables(...args: Listing): Promise<CatalogTable[]> {
    const { dbName, pattern } = bindArguments("listTables", ["dbName", "pattern"], args);
    const listed = await listTables(
      this.#session,
      isGiven(dbName) ? nameOf("dbName", dbName) : [],
      optionalText("pattern", pattern),
    );
    return readEach(listed, ({ parts }) => this.#table(parts));
  }

  /** Describes a table or a view. It throws if there is none. */
  async getTable(tableName: string): Promise<CatalogTable> {
    const name = nameOf("tableName", tableName);
    await requireTableOrView(this.#session, name);
    return this.#table(name);
  }

  /** Whether a table or a view has this name. */
  async tableExists(...args: InDatabase): Promise<boolean> {
    const name = nameInDatabase("tableExists", args);
    if (this.#session.views.has(name)) return true;
    const found = await findTable(this.#session, name);
    if (!found || isView(found) || found.name) return found !== undefined;
    const { entry, location } = found;
    return isDelta(entry.format)
      ? holdsDeltaLog(location)
      : (await location.storage.stat(location.path)) !== undefined;
  }

  /** The columns of a table or a view. */
  async listColumns(...args: InDatabase): Promise<CatalogColumn[]> {
    const { schema, partitionBy, clusterBy } = await describe(
      this.#session,
      nameInDatabase("listColumns", args),
    );
    return schema.fields.map((field) => ({
      name: field.name,
      description: commentOf(field),
      dataType: field.dataType.simpleString(),
      nullable: field.nullable,
      isPartition: partitionBy.includes(field.name),
      isBucket: false,
      isCluster: clusterBy.includes(field.name),
    }));
  }

  /** Creates a managed table, or with `path` an external one. Further keywords are the format's options. */
  createTable(
    tableName: string,
    keywords: {
      path?: string;
      source?: string;
      schema?: Struct | string;
      description?: string;
      [option: string]: unknown;
    },
  ): Promise<DataFrame>;
  createTable(
    tableName: string,
    path?: string | null,
    source?: string | null,
    schema?: Struct | string | null,
    description?: string | null,
  ): Promise<DataFrame>;
  async createTable(...args: unknown[]): Promise<DataFrame> {
    const { tableName, path, source, schema, description, ...options } = bindWithOptions(
      "createTable",
      ["tableName", "path", "source", "schema", "description"],
      args,
    );
    const definition = {
      columns: [],
      partitionBy: [],
      properties: new Map(),
      format: optionalText("source", source)?.toLowerCase(),
      location: optionalText("path", path),
      comment: optionalText("description", description),
      options: new Map(Object.entries(options).map(([key, value]) => [key, String(value)])),
    };
    const declared = isGiven(schema) ? fromUser("schema", schema) : T.struct([]);
    if (declared.kind !== "struct") throw wrongArgumentType("schema", "a StructType", schema);
    await this.#session.backend.defineTable(nameOf("tableName", tableName), "create", definition, declared);
    return this.#session.owner.table(tableName as string);
  }

  #function(name: string): CatalogFunction {
    const { doc = null } = this.#session.functions.get(name.toLowerCase()) ?? lookupFunction(name);
    return { name, description: doc, isTemporary: true };
  }

  /** The built-in and registered functions, or those whose names match a pattern. */
  async listFunctions(...args: Listing): Promise<CatalogFunction[]> {
    const { pattern } = bindArguments("listFunctions", ["dbName", "pattern"], args);
    return listFunctions(this.#session, optionalText("pattern", pattern)).map((name) => this.#function(name));
  }

  /** Describes a function. It throws if there is none. */
  async getFunction(functionName: string): Promise<CatalogFunction> {
    return this.#function(requireString("functionName", functionName));
  }

  /** Whether a built-in or registered function has this name. */
  async functionExists(functionName: string): Promise<boolean> {
    const name = requireString("functionName", functionName).toLowerCase();
    return this.#session.functions.has(name) || findFunction(name) !== undefined;
  }

  /** Whether there was such a view. */
  dropTempView(viewName: string): boolean {
    return this.#session.views.delete(requireString("viewName", viewName));
  }

  /** Drops a view of `global_temp`, and says whether there was one. */
  dropGlobalTempView(viewName: string): boolean {
    return this.#session.views.global.delete(requireString("viewName", viewName));
  }

  /** Keeps a temporary view's rows. A stored table is always read from its files. */
  async cacheTable(
    tableName: string,
    _storageLevel?: StorageLevel | { storageLevel: StorageLevel },
  ): Promise<void> {
    await setCached(this.#session, nameOf("tableName", tableName), true);
  }

  /** Lets go of the rows that `cacheTable` kept. */
  async uncacheTable(tableName: string): Promise<void> {
    await setCached(this.#session, nameOf("tableName", tableName), false);
  }

  /** Whether the table or view is cached. */
  async isCached(tableName: string): Promise<boolean> {
    const name = nameOf("tableName", tableName);
    await requireTableOrView(this.#session, name);
    const view = this.#session.views.get(name);
    return view !== undefined && isCached(view);
  }

  /** Uncaches every temporary view. */
  async clearCache(): Promise<void> {
    clearCache(this.#session);
  }

  /** Only checks that the table exists: every read looks at storage anew. */
  async refreshTable(tableName: string): Promise<void> {
    await requireTableOrView(this.#session, nameOf("tableName", tableName));
  }

  /** Has nothing to do: every read looks at storage anew. */
  async refreshByPath(path: string): Promise<void> {
    requireString("path", path);
  }

  /** Only checks that the table exists: its partitions are found anew by every read. */
  async recoverPartitions(tableName: string): Promise<void> {
    await requireTable(this.#session, nameOf("tableName", tableName));
  }
}
