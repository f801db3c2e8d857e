// What each batch notes of the target's remembered events. docs/formats.md describes the format.
import { randomInt } from "node:crypto";
import type { Json } from "../types/index.js";
import type { Rules } from "./options.js";

/** A segment's id is its batch times this, plus a random number that tells the tries at one batch apart. */
const TRIES = 1_000_000_000n;

export interface Segment {
  readonly id: string;
  /** At least as many as it has. */
  readonly rows: number;
}

/** What a batch must look out for. Each that is false spares it some work. */
export interface Traits {
  /** The target may have rows that no event made. */
  readonly foreignRows: boolean;
  /** The target may have been edited since all events were last compared with it. */
  readonly edited: boolean;
  /** Events may carry the marks of an edit. */
  readonly holds: boolean;
  readonly truncates: boolean;
  readonly digests: boolean;
  /** A VACUUM has nothing to purge, unless the target has been edited. */
  readonly purged: boolean;
}

/** Where the events of an earlier format are: in a version of the table, or in some of its batches and one run. */
export type EarlierFormat =
  | { readonly format: "1"; readonly version: number }
  | { readonly format: "connect-1"; readonly since: number; readonly batch: number; readonly run: string };

export interface Remembered {
  readonly rules: Record<string, unknown>;
  /** The columns besides the keys that events have. */
  readonly assigned: readonly string[];
  readonly schema: Json;
  /** Oldest first. */
  readonly segments: readonly Segment[];
  /** In place of segments, until the next batch or VACUUM. */
  readonly earlier?: EarlierFormat;
  readonly traits: Traits;
  /** That of the last run, in milliseconds, for VACUUM to follow. */
  readonly forgetDeletesAfter?: number;
}

/** Why runs cannot go on from the events. */
export interface Stop {
  readonly condition: string;
  readonly cause: string;
}

export interface Note {
  /** The target's id, and its version that the batch was applied to. */
  readonly target: string;
  readonly readVersion: number;
  readonly batch: number;
  /** The segment that it wrote; none for a migration. */
  readonly segment?: string;
  /** Without them, the next run starts afresh or is stopped. */
  readonly events?: Remembered;
  readonly stop?: Stop;
}

export function firstSegmentOf(batch: number): bigint {
  return BigInt(batch) * TRIES;
}

export function newSegmentId(batch: number): string {
  return String(firstSegmentOf(batch) + BigInt(randomInt(Number(TRIES))));
}

export function batchOf(segment: string): number {
  return Number(BigInt(segment) / TRIES);
}

/** The application of the `txn` action that holds the target's last batch. */
export function applicationOf(targetId: string): string {
  return `lakeframe.cdc.${targetId}`;
}

/** The options by which events were pruned and rows made, and which must therefore stay. */
export function lastingRules(rules: Rules): Record<string, unknown> {
  const names = (list: readonly string[]): string[] => list.map((name) => name.toLowerCase()).sort();
  return {
    keys: names(rules.keys),
    storedAsScdType: rules.keepsHistory ? 2 : 1,
    ignoreNullUpdates: rules.ignoreNullUpdates,
    softDelete: rules.softDelete?.toLowerCase() ?? null,
    trackHistoryColumnList: rules.tracked.except ? null : names(rules.tracked.names),
    trackHistoryExceptColumnList: rules.tracked.except ? names(rules.tracked.names) : null,
  };
}
