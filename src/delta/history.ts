// A commit's time is its in-commit timestamp where the table has those, and otherwise that of its file.
import { AnalysisException } from "../errors/index.js";
import { formatLocalTime } from "../values/index.js";
import { type CommitInfo, ofKind } from "./actions.js";
import { damagedFile, missingCommit } from "./errors.js";
import { readEach, versionName, versionsFrom } from "./log-folder.js";
import type { Snapshot } from "./snapshot.js";

export interface HistoryEntry {
  readonly version: number;
  /** In milliseconds, as are all times here. */
  readonly timestamp: number;
  readonly info: CommitInfo | undefined;
}

async function commitInfo({ log }: Snapshot, version: number): Promise<CommitInfo | undefined> {
  return ofKind(await log.actions(version), "commitInfo")[0];
}

function firstStampedVersion(snapshot: Snapshot): number {
  return snapshot.hasInCommitTimestamps
    ? (snapshot.property("inCommitTimestampEnablementVersion") ?? 0)
    : Infinity;
}

/** The time that one commit records, which for a file may be out of order with its neighbours'. */
export async function recordedTime(snapshot: Snapshot, version: number): Promise<number> {
  const file = snapshot.log.folder.commitPath(version);
  if (version >= firstStampedVersion(snapshot)) {
    const stamp = (await commitInfo(snapshot, version))?.inCommitTimestamp;
    if (stamp === undefined) throw damagedFile(file, "it has no in-commit timestamp");
    return stamp;
  }
  const entry = await snapshot.log.storage.stat(file);
  if (!entry) throw missingCommit(file);
  return entry.modified;
}

/** In an object store, one listing stands in for a request for each commit's file. */
async function listedTimes(snapshot: Snapshot, first: number, last: number): Promise<Map<string, number>> {
  const { storage, folder } = snapshot.log;
  const count = Math.min(last + 1, firstStampedVersion(snapshot)) - first;
  if (!storage.objectStore || count < 2) return new Map();
  // Beside its commit, a version may have a checksum and a checkpoint.
  const entries = await storage.list(folder.path, versionName(first), 3 * count);
  return new Map(entries.map(({ path, modified }) => [path, modified]));
}

/** The times of the versions from `first` to `last`. A file's time that is not after the one before is moved to be. */
export async function commitTimes(snapshot: Snapshot, first: number, last: number): Promise<number[]> {
  const listed = await listedTimes(snapshot, first, last);
  const stampedFrom = firstStampedVersion(snapshot);
  const times = await readEach(versionsFrom(first, last), async (version) => {
    const time = version < stampedFrom ? listed.get(snapshot.log.folder.commitPath(version)) : undefined;
    return time ?? recordedTime(snapshot, version);
  });
  const unstamped = Math.min(times.length, stampedFrom - first);
  for (let index = 1; index < unstamped; index++) times[index] = Math.max(times[index], times[index - 1] + 1);
  return times;
}

/** The commits up to this snapshot, newest first. */
export async function history(snapshot: Snapshot, limit = Infinity): Promise<HistoryEntry[]> {
  const first = Math.max((await snapshot.log.earliest()).commit, snapshot.version - limit + 1);
  const times = await commitTimes(snapshot, first, snapshot.version);
  const entries = await readEach(versionsFrom(first, snapshot.version), async (version) => ({
    version,
    timestamp: times[version - first],
    info: await commitInfo(snapshot, version),
  }));
  return entries.reverse();
}

/** The last commit from `first` on that was made at or before `time`, or else `first` itself. */
export async function commitNear(
  snapshot: Snapshot,
  time: number,
  first: number,
): Promise<Omit<HistoryEntry, "info">> {
  let [low, high] = [Math.max(first, firstStampedVersion(snapshot)), snapshot.version];
  if (low > high || (low > first && (await recordedTime(snapshot, low)) > time)) {
    const times = await commitTimes(snapshot, first, Math.min(low - 1, high));
    const index = Math.max(times.filter((committed) => committed <= time).length - 1, 0);
    return { version: first + index, timestamp: times[index] };
  }
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((await recordedTime(snapshot, middle)) <= time) low = middle;
    else high = middle - 1;
  }
  return { version: low, timestamp: await recordedTime(snapshot, low) };
}

function showTime(time: number): string {
  return `${formatLocalTime(BigInt(time) * 1000n)} UTC`;
}

export function timeAfterLastCommit(time: number, last: number): AnalysisException {
  return new AnalysisException(
    "DELTA_TIMESTAMP_GREATER_THAN_COMMIT",
    `${showTime(time)} is after the table's last commit. Use a time up to ${showTime(last)}.`,
  );
}

export interface TimeSearch {
  /** A time after the last commit gives that commit, not an error. */
  readonly allowLater?: boolean;
  /** Also finds versions whose commit is kept but whose snapshot cannot be rebuilt. */
  readonly anyCommit?: boolean;
}

/** The version that was the latest at `time`. */
export async function versionAtTime(
  latest: Snapshot,
  time: number,
  search: TimeSearch = {},
): Promise<number> {
  const { commit, rebuildable } = await latest.log.earliest();
  const { version, timestamp } = await commitNear(
    latest,
    time,
    search.anyCommit ? commit : Math.max(commit, rebuildable),
  );
  if (timestamp > time) {
    throw new AnalysisException(
      "DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION",
      `${showTime(time)} is before the table's earliest version. Use a time from ${showTime(timestamp)} on.`,
    );
  }
  if (version === latest.version && timestamp < time && !search.allowLater)
    throw timeAfterLastCommit(time, timestamp);
  return version;
}
