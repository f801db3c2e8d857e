// The back end that runs a session's work on a Spark Connect server. This file and all behind it load on first use.
import type { Backend } from "../backend/backend.js";
import type { Value } from "../values/index.js";
import type { FrameWrite } from "../writer/saves.js";
import type { Address } from "./address.js";
import { callCatalog } from "./catalog.js";
import { convertSql, createTableSql } from "./definitions.js";
import type { ConnectHost } from "./host.js";
import { OWN_PREFIX } from "./own-views.js";
import { holdsDeltaLog, loadPaths, loadTable } from "./reads.js";
import { Remote } from "./remote.js";
import { Server } from "./server.js";
import { runStatement, tokensOf } from "./statements.js";
import { RemoteTables } from "./table.js";
import { saveToPath, saveToTable } from "./writes.js";

export interface ConnectBackend extends Backend {
  /** Makes the call of this name in Spark's catalog, and gives its rows. */
  catalog(method: string, first?: string, second?: string): Promise<Value[][]>;
}

function statementMayChangeSchema(text: string): boolean {
  const start = tokensOf(text)
    .slice(0, 3)
    .map(({ key }) => key);
  return /^(ALTER|REPLACE|RESTORE|CREATE OR REPLACE|MERGE WITH)\b/.test(start.join(" "));
}

function writeMayChangeSchema({ options, table, mode }: FrameWrite): boolean {
  return options.has("mergeSchema") || mode === "overwrite" || table !== undefined;
}

export async function connect(session: ConnectHost, address: Address): Promise<ConnectBackend> {
  const remote = new Remote(await Server.open(session, address));
  const { server, planner } = remote;
  const tables = new RemoteTables(remote);
  return {
    batches: (relation) => remote.batches(relation),
    rows: (relation) => remote.rows(relation),
    inputFiles: (relation) => remote.inTurn(async () => server.inputFiles(await planner.query(relation))),
    async sql(text, parameters) {
      const result = await runStatement(remote, text, parameters);
      if (result.kind === "local") await tables.afterWrite(statementMayChangeSchema(text));
      return result;
    },
    loadPaths: (read) => loadPaths(remote, read),
    loadTable: (name, options) => loadTable(remote, name, options),
    async saveToPath(path, write) {
      await saveToPath(remote, path, write);
      await tables.afterWrite(writeMayChangeSchema(write));
    },
    async saveToTable(name, write) {
      await saveToTable(remote, name, write);
      await tables.afterWrite(writeMayChangeSchema(write));
    },
    deltaTable: (table) => tables.open(table),
    holdsDeltaLog: (path) => remote.inTurn(() => holdsDeltaLog(remote, path)),
    defineTable: async (...definition) => void (await remote.change(createTableSql(...definition))),
    async convertToDelta(request) {
      await remote.change(convertSql(request));
      const { table } = request;
      return table.length === 2 && table[0].toLowerCase() === "parquet" ? table[1] : table;
    },
    async catalog(method, first, second) {
      const rows = await remote.inTurn(() => callCatalog(server, method, first, second), { statement: "" });
      return rows.filter(([name]) => !String(name).startsWith(OWN_PREFIX));
    },
    close: () => server.client.close(),
  };
}
