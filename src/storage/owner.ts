// Who runs a query or a write, and whether that process still lives.
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import os from "node:os";

export interface Owner {
  /** Differs for each claim. */
  readonly run: string;
  readonly host: string;
  readonly pid: number;
  /** On Linux: the boot and the container in which `pid` has a meaning. */
  readonly scope?: string;
  /** On Linux: when the process began, which tells it from a later one with its pid. */
  readonly began?: string;
}

const STATE_FIELD = 0;
const START_TIME_FIELD = 19;

/** Runs of this process that have ended and could not record it, as on a full disk. */
const abandoned = new Set<string>();

export function abandon({ run }: Owner): void {
  abandoned.add(run);
}

/** Undefined where the system does not say. */
async function processFacts(pid: number): Promise<{ began: string; ended: boolean } | undefined> {
  const text = await fs.readFile(`/proc/${pid}/stat`, "utf8").catch(() => undefined);
  const fields = text?.slice(text.lastIndexOf(")") + 2).split(" ");
  return fields && { began: fields[START_TIME_FIELD], ended: "ZX".includes(fields[STATE_FIELD]) };
}

export async function newOwner(): Promise<Owner> {
  const scope = await Promise.all([
    fs.readFile("/proc/sys/kernel/random/boot_id", "utf8"),
    fs.readlink("/proc/self/ns/pid"),
  ]).then(
    ([boot, namespace]) => `${boot.trim()} ${namespace}`,
    () => undefined,
  );
  return {
    run: randomUUID(),
    host: os.hostname(),
    pid: process.pid,
    scope,
    began: (await processFacts(process.pid))?.began,
  };
}

function exists(pid: number): boolean {
  try {
    // Signal 0 sends nothing.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Undefined where this process cannot tell, as for one on another machine. */
export async function isAlive(owner: Owner, self: Owner): Promise<boolean | undefined> {
  if (owner.host !== self.host || owner.scope !== self.scope) return undefined;
  if (abandoned.has(owner.run) || !exists(owner.pid)) return false;
  const facts = await processFacts(owner.pid);
  return facts && facts.began === owner.began && !facts.ended;
}
