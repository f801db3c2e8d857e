// Lets the process, or a worker thread, end while the engine is at work. Only this file steps into the host's exit, and
// only during a call of the engine. It cannot go while the bindings work as they do:
// - Node joins libuv's threads on exit, and one whose query waits for a JavaScript function waits for ever. Polling a
//   pending result from this thread instead deadlocks, since planning calls such functions too, and a stream
//   cannot be polled.
// - A call that returns to a worker thread that has ended aborts the process.
// So in those two cases the end is put off until the calls have returned. A worker that is ended from outside runs no
// more code, so nothing can be done for it.
import { isMainThread } from "node:worker_threads";
import duckdb from "@duckdb/node-bindings";
import { hasScripts } from "./scripts.js";

const INTERRUPT_EVERY_MS = 5;

/** The calls of the engine that have not returned. */
const calls = new Set<{ readonly connection: duckdb.Connection | undefined }>();
let exiting = false;

function interruptAll(): void {
  for (const { connection } of calls) if (connection) duckdb.interrupt(connection);
}

function mustWait(): boolean {
  return calls.size > 0 && (hasScripts() || !isMainThread);
}

function ignore(): void {}

/** Gives uncaught errors to `hear` instead of the listeners, until the result is called. */
function capture(hear: () => void): () => void {
  try {
    process.setUncaughtExceptionCaptureCallback(hear);
    return () => process.setUncaughtExceptionCaptureCallback(null);
  } catch {
    // The host captures them itself, or uses domains.
    return ignore;
  }
}

/** Stops every query, ignoring the errors that arise meanwhile, and then calls `end`. Only the first end counts. */
function drain(end: () => void): void {
  if (exiting) return;
  exiting = true;
  const release = capture(ignore);
  process.on("uncaughtException", ignore);
  const timer = setInterval(() => {
    if (calls.size > 0) return interruptAll();
    clearInterval(timer);
    release();
    process.off("uncaughtException", ignore).off("exit", onExit);
    end();
  }, INTERRUPT_EVERY_MS);
}

/** It is the first listener, so the host's run once, at the true end. */
function onExit(code: number): void {
  interruptAll();
  if (!exiting && !mustWait()) return;
  drain(() => process.exit(code));
  // Node would otherwise skip the listeners at the next `process.exit()`.
  Object.assign(process, { _exiting: false });
  throw new Error("The process is exiting, as soon as its queries have stopped.");
}

function onUncaught(error: Error, origin: string): void {
  if (!mustWait() || process.hasUncaughtExceptionCaptureCallback()) return;
  // A listener may call `process.exit()`, and Node would end at once if that threw to it.
  const release = capture(() => {
    release();
    try {
      if (!(process as NodeJS.EventEmitter).emit("uncaughtException", error, origin)) throw error;
    } catch (fatal) {
      dieOf(fatal);
    }
  });
  if (release === ignore && process.listenerCount("uncaughtException") === 0) dieOf(error);
}

function dieOf(error: unknown): void {
  drain(() => {
    throw error;
  });
}

/** Makes a call of the engine. Once the process is exiting, its caller hears no more. */
export async function interruptible<Result>(
  call: () => Promise<Result>,
  connection?: duckdb.Connection,
): Promise<Result> {
  const never = new Promise<never>(ignore);
  if (exiting) return never;
  const entry = { connection };
  if (calls.add(entry).size === 1)
    process.prependListener("exit", onExit).on("uncaughtExceptionMonitor", onUncaught);
  try {
    return await call();
  } finally {
    calls.delete(entry);
    if (exiting) await never;
    if (calls.size === 0) process.off("exit", onExit).off("uncaughtExceptionMonitor", onUncaught);
  }
}
