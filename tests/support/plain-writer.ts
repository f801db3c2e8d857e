import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("../faults/plain-process.mjs", import.meta.url));

/** Runs plain-process.mjs, and gives the outcome of each write, or the signal that ended it. */
export async function writeInProcess(request: object, cwd?: string): Promise<string[]> {
  const child = spawn(process.execPath, [SCRIPT, JSON.stringify(request)], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout.on("data", (data) => (output += data));
  const [, signal] = await once(child, "close");
  return signal ? [signal] : output.trim().split("\n");
}
