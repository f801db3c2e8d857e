import { explain } from "../frame/explain.js";
import type { Relation } from "../plan/index.js";
import { loadNamedTables } from "../reader/load.js";
import { readStatement } from "../sql/commands/index.js";
import { createParser, type Parameters } from "../sql/index.js";
import type { CommandHost } from "../table/host.js";
import { resultRows } from "../table/results.js";
import { runStatement } from "../table/run-statement.js";

export async function runSql(session: CommandHost, text: string, parameters?: Parameters): Promise<Relation> {
  const parser = createParser(text, session.settings, parameters);
  const statement = readStatement(parser);
  const tables = await loadNamedTables(session, parser);
  if (statement.kind !== "explain") return runStatement(session, statement, tables);
  const { plans, files } = explain(session.analyze(statement.query, tables), session);
  return resultRows("plan string", [[files ? `${plans}\n${await files}` : plans]]);
}
