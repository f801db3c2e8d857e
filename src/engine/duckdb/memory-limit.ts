// `lakeframe.memoryLimit`. The process has one engine, so the limit of the latest action holds for all.
import { sql } from "../../functions/index.js";
import type { Settings } from "../../settings/settings.js";
import type { Connection } from "./connection.js";

let applied: number | undefined;

export async function applyMemoryLimit(connection: Connection, settings: Settings): Promise<void> {
  const bytes = settings.value("lakeframe.memoryLimit");
  if (bytes === applied) return;
  await connection.run(
    bytes === undefined ? sql`RESET memory_limit` : sql`SET memory_limit = ${`${bytes}B`}`,
  );
  applied = bytes;
}
