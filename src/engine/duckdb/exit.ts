// Lets the process end while the engine is at work. Node joins its worker threads on exit, and one that waits
// for a JavaScript function would wait for ever: so the exit is put off until those calls have returned.
import duckdb from "@duckdb/node-bindings";
import { hasScripts } from "./scripts.js";

const INTERRUPT_EVERY_MS = 5;

/** The connections that are inside a call of the engine. */
const busy = new Set<duckdb.Connection>();
let exiting = false;

function interruptAll(): void {
  busy.forEach((connection) => duckdb.interrupt(connection));
}

function mayHang(): boolean {
  return !exiting && busy.size > 0 && hasScripts();
}

function ignore(): void {}

/** Stops every query, ignoring the errors that arise meanwhile, and then ends the process with `end`. */
function drain(end: () => void): void {
  exiting = true;
  process.on("uncaughtException", ignore);
  interruptAll();
  setInterval(() => {
    if (busy.size > 0) return interruptAll();
    process.off("uncaughtException", ignore);
    end();
  }, INTERRUPT_EVERY_MS);
}

function onExit(): void {
  interruptAll();
  if (!mayHang()) return;
  // `process.exit` calls this after the last exit listener.
  const host = process as NodeJS.Process & { reallyExit(code: number): never };
  const reallyExit = host.reallyExit.bind(process);
  host.reallyExit = (code) => {
    if (!exiting) {
      for (const event of ["uncaughtException", "uncaughtExceptionMonitor", "unhandledRejection"])
        process.removeAllListeners(event);
      drain(() => reallyExit(code));
    }
    // The code after `process.exit()` must not run.
    throw new Error("The process is exiting.");
  };
}

function onUncaught(error: unknown): void {
  const handled =
    process.listenerCount("uncaughtException") > 0 || process.hasUncaughtExceptionCaptureCallback();
  if (handled || !mayHang()) return;
  drain(() => {
    throw error;
  });
}

export function watchExit(): void {
  process.on("exit", onExit);
  process.on("uncaughtExceptionMonitor", onUncaught);
}

/** Makes a call of the engine. Once the process is exiting, its caller hears no more. */
export async function interruptible<Result>(
  connection: duckdb.Connection,
  call: () => Promise<Result>,
): Promise<Result> {
  const never = new Promise<never>(ignore);
  if (exiting) return never;
  busy.add(connection);
  try {
    return await call();
  } finally {
    busy.delete(connection);
    if (exiting) await never;
  }
}
