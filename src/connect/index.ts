// All that a session needs of Spark Connect before its first awaited call.
import type { Address } from "./address.js";
import type { ConnectBackend } from "./backend.js";
import type { ConnectHost } from "./host.js";

export { type Address, parseAddress } from "./address.js";
export type { ConnectBackend };

/** Loads the back end, and its libraries, when it is first used. */
export function connectBackend(session: ConnectHost, address: Address): ConnectBackend {
  let opening: Promise<ConnectBackend> | undefined;
  const open = async (): Promise<ConnectBackend> => {
    session.requireLive();
    return (opening ??= import("./backend.js").then(({ connect }) => connect(session, address)));
  };
  const later = <Method extends Exclude<keyof ConnectBackend, "batches">>(
    method: Method,
  ): ConnectBackend[Method] =>
    (async (...args: unknown[]) =>
      Reflect.apply((await open())[method], undefined, args)) as ConnectBackend[Method];
  return {
    async *batches(relation, streaming) {
      yield* (await open()).batches(relation, streaming);
    },
    rows: later("rows"),
    inputFiles: later("inputFiles"),
    sql: later("sql"),
    loadPaths: later("loadPaths"),
    loadTable: later("loadTable"),
    saveToPath: later("saveToPath"),
    saveToTable: later("saveToTable"),
    deltaTable: later("deltaTable"),
    holdsDeltaLog: later("holdsDeltaLog"),
    defineTable: later("defineTable"),
    convertToDelta: later("convertToDelta"),
    catalog: later("catalog"),
    async close() {
      const opened = await opening?.catch(() => undefined);
      opening = undefined;
      await opened?.close();
    },
  };
}
