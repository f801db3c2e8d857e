// The one engine instance of the process, which all sessions share.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import duckdb from "@duckdb/node-bindings";

import { watchExit } from "./exit.js";

let database: Promise<duckdb.Database> | undefined;

async function configure(opened: duckdb.Database, statements: string): Promise<duckdb.Database> {
  const connection = await duckdb.connect(opened);
  await duckdb.query(connection, statements);
  duckdb.disconnect_sync(connection);
  return opened;
}

function open(): Promise<duckdb.Database> {
  const spill = path.join(tmpdir(), `lakeframe-${randomUUID()}`);
  process.once("exit", () => rmSync(spill, { recursive: true, force: true }));
  watchExit();
  const config = duckdb.create_config();
  const options = {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    temp_directory: spill,
    order_by_non_integer_literal: "true",
    // One query that trips the engine must not end those of every session.
    disable_database_invalidation: "true",
    // It would move work that is done once for each group above a join, and so repeat it for each row.
    disabled_optimizers: "projection_pullup",
  };
  for (const [name, value] of Object.entries(options)) duckdb.set_config(config, name, value);
  return duckdb
    .open(undefined, config)
    .then((opened) =>
      configure(opened, "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL max_expression_depth = 10000"),
    );
}

const oneThreadRequests = new Set<object>();
let onOneThread = false;

/** Runs every query on one thread, so that rows always come in the same order, until the result is called. */
export function useOneThread(): () => void {
  const request = {};
  oneThreadRequests.add(request);
  return () => void oneThreadRequests.delete(request);
}

export function openDatabase(): Promise<duckdb.Database> {
  database ??= open();
  const wantsOneThread = oneThreadRequests.size > 0;
  if (wantsOneThread !== onOneThread) {
    onOneThread = wantsOneThread;
    const statement = onOneThread ? "SET GLOBAL threads = 1" : "RESET GLOBAL threads";
    database = database.then((opened) => configure(opened, statement));
  }
  return database;
}
