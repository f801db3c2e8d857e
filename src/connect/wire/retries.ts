// How long the client keeps trying to reach a server.
import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../../settings/settings.js";

const RETRIES = "lakeframe.connect.retries";
/** About 2 seconds. A server that has never answered is more likely a wrong address. */
const FIRST_CONTACT_RETRIES = 4;
const FIRST_PAUSE_MILLIS = 125;
const MAX_PAUSE_MILLIS = 60_000;
/** The most that a server may ask for, as in PySpark. */
const MAX_ASKED_MILLIS = 600_000;

export function retryLimit(settings: Settings, hasAnswered: boolean): number {
  return hasAnswered || settings.explicit.has(RETRIES) ? settings.value(RETRIES) : FIRST_CONTACT_RETRIES;
}

/** Ends early, and quietly, at the signal. The jitter keeps clients that failed together from returning together. */
export async function pause(failures: number, askedMillis: number, signal: AbortSignal): Promise<void> {
  const own = Math.min(FIRST_PAUSE_MILLIS * 2 ** failures, MAX_PAUSE_MILLIS) * (0.9 + Math.random() / 5);
  await sleep(Math.max(own, Math.min(askedMillis, MAX_ASKED_MILLIS)), undefined, { signal }).catch(() => {});
}
