import type { Settings } from "../../settings/settings.js";

const SHOWN_AFTER_MS = 3000;
const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A line on the terminal for an action that has run for some seconds. */
export class ProgressBar {
  readonly #startTime = performance.now();
  #shown = false;

  /** None where standard error is no terminal, or the setting is off. */
  static for(settings: Settings): ProgressBar | undefined {
    const wanted = settings.value("lakeframe.progressBar");
    return wanted && process.stderr.isTTY && process.env.TERM !== "dumb" ? new ProgressBar() : undefined;
  }

  draw(step: number, fraction: number): void {
    const elapsed = performance.now() - this.#startTime;
    if (elapsed < SHOWN_AFTER_MS) return;
    const bar = "=".repeat(Math.floor(fraction * WIDTH)).padEnd(WIDTH);
    const figures = `${Math.floor(fraction * 100)}% of step ${step}, ${Math.floor(elapsed / 1000)}s`;
    process.stderr.write(`${CLEAR_LINE}[${bar}] ${figures}`);
    this.#shown = true;
  }

  clear(): void {
    if (this.#shown) process.stderr.write(CLEAR_LINE);
    this.#shown = false;
  }
}
