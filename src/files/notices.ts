// What a reader tells the user about a file.
import { PySparkException, showValue, SparkException, warn } from "../errors/index.js";
import type { DataFile } from "./listing/listing.js";

/** The warnings of one DataFrame. Each subject is raised once, for the first file that has it. */
export class Notices {
  readonly #raised = new Set<string>();

  once(code: string, subject: string, message: string): void {
    if (this.#raised.has(`${code} ${subject}`)) return;
    this.#raised.add(`${code} ${subject}`);
    warn(code, message);
  }

  /** `finding` continues a sentence that starts with the file; `remedy` is what Spark would need. */
  detected(file: DataFile, finding: string, remedy: string): void {
    this.once("FILE_FORM_DETECTED", remedy, `${showPath(file)} ${finding}. Spark would need ${remedy}.`);
  }
}

/** The whole path, with control characters escaped. */
export function showPath({ path }: Pick<DataFile, "path">): string {
  return JSON.stringify(path);
}

export function optionCall(key: string, value: string | boolean): string {
  return `.option("${key}", ${JSON.stringify(value)})`;
}

export function failedRead(
  file: DataFile,
  reason: string,
  cause?: unknown,
  subclass = "NO_HINT",
): SparkException {
  return new SparkException(`FAILED_READ_FILE.${subclass}`, `Cannot read ${showPath(file)}: ${reason}`, {
    parameters: { path: file.path },
    cause,
  });
}

/** Names the file in an error that arose while it was read. */
export function inFile(file: DataFile, error: unknown): unknown {
  if (error instanceof PySparkException)
    return error.condition.startsWith("FAILED_READ_FILE") ? error : failedRead(file, error.message, error);
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "ENOENT")
    return failedRead(file, "it has gone while it was read. Read the path again.", error, "FILE_NOT_EXIST");
  return code === undefined ? error : failedRead(file, `${showValue(message)}.`, error);
}
