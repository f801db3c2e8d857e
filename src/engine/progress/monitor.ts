// Watches the statements of one action: reports their progress, and interrupts them once the work is cancelled.
import duckdb from "@duckdb/node-bindings";
import { sql } from "../../functions/index.js";
import { currentScope } from "../../settings/run-scope.js";
import type { Settings } from "../../settings/settings.js";
import type { Connection } from "../duckdb/connection.js";
import { ProgressBar } from "./progress-bar.js";

const LOOK_EVERY_MS = 100;

export class Monitor {
  readonly #scope = currentScope();
  readonly #connection: Connection;
  #bar: ProgressBar | undefined;
  #steps = 0;
  readonly #timers = new Set<NodeJS.Timeout>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async start(settings: Settings): Promise<void> {
    this.throwIfCancelled();
    const hasHandler = this.#scope?.wantsProgress;
    this.#bar = hasHandler ? undefined : ProgressBar.for(settings);
    if (hasHandler || this.#bar)
      await this.#connection.run(sql`SET enable_progress_bar_print = false; SET enable_progress_bar = true`);
  }

  throwIfCancelled(): void {
    this.#scope?.signal.throwIfAborted();
  }

  /** Watches a statement until the result is called. No bar is drawn while the caller may be printing `streamed` rows. */
  watch(streamed = false): (completed: boolean) => void {
    const bar = streamed ? undefined : this.#bar;
    const step = ++this.#steps;
    const report = this.#scope?.startStep();
    report?.(0);
    this.throwIfCancelled();
    if (!report && !bar) return () => {};
    const { handle } = this.#connection;
    let fraction = 0;
    const look = (): void => {
      // The engine forgets an interrupt that comes before its statement starts, so it is repeated.
      if (this.#scope?.signal.aborted) return duckdb.interrupt(handle);
      fraction = Math.min(Math.max(fraction, duckdb.query_progress(handle).percentage / 100), 1);
      report?.(fraction);
      bar?.draw(step, fraction);
    };
    const timer = setInterval(look, LOOK_EVERY_MS).unref();
    this.#timers.add(timer);
    return (completed) => {
      clearInterval(timer);
      this.#timers.delete(timer);
      bar?.clear();
      if (completed) report?.(1);
    };
  }

  /** Must come before the connection closes. */
  stop(): void {
    this.#timers.forEach(clearInterval);
    this.#bar?.clear();
  }
}
