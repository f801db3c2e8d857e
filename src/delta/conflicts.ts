// Whether a transaction may still commit after one that it did not see. The checks come in Delta Spark's order.
import { isDeepStrictEqual } from "node:util";
import { type AddFile, type LogAction, ofKind, type TableMetadata } from "./actions.js";
import {
  ConcurrentAppendException,
  ConcurrentDeleteDeleteException,
  ConcurrentDeleteReadException,
  ConcurrentTransactionException,
  type DeltaConcurrentModificationException,
  MetadataChangedException,
  ProtocolChangedException,
} from "./errors.js";
import { featuresOf } from "./features.js";
import { pathKey } from "./paths.js";
import { FIELD_KEYS, parseSchemaString, schemaString, withoutFieldMetadata } from "./schema.js";
import type { Snapshot } from "./snapshot.js";

/** Whether a file would have been read, had it been there. It must judge by partition values alone. */
export type ReadPredicate = (file: AddFile) => boolean;

/** What a transaction's result depends on. */
export class Reads {
  readonly predicates: ReadPredicate[] = [];
  readonly paths = new Set<string>();
  readonly appIds = new Set<string>();
  wholeTable = false;
}

export type IsolationLevel = "Serializable" | "WriteSerializable" | "SnapshotIsolation";

export interface Attempt {
  readonly snapshot: Snapshot;
  readonly reads: Reads;
  readonly actions: readonly LogAction[];
  readonly isolationLevel: IsolationLevel;
}

type Conflict = readonly [
  Exception: typeof DeltaConcurrentModificationException,
  condition: string,
  what: string,
];

function withoutIdentityMarks(metadata: TableMetadata): unknown {
  const schema = parseSchemaString(metadata.schemaString);
  const unmarked = withoutFieldMetadata(schema, (key) => key === FIELD_KEYS.identityMark);
  return [metadata.id, metadata.partitionColumns, metadata.configuration, schemaString(unmarked)];
}

function definitionConflict(
  { snapshot, actions }: Attempt,
  winner: readonly LogAction[],
): Conflict | undefined {
  const [protocol] = ofKind(winner, "protocol");
  const dropsFeature = protocol && [...snapshot.features].some((name) => !featuresOf(protocol).has(name));
  if (dropsFeature || (protocol && ofKind(actions, "protocol").length > 0))
    return [ProtocolChangedException, "DELTA_PROTOCOL_CHANGED", "changed the protocol"];
  const [metadata] = ofKind(winner, "metaData");
  if (!metadata) return undefined;
  // A winner that only moved identity marks on changes nothing that this commit relies on.
  const harmless =
    ofKind(actions, "metaData").length === 0 &&
    metadata.schemaString !== snapshot.metadata.schemaString &&
    isDeepStrictEqual(withoutIdentityMarks(metadata), withoutIdentityMarks(snapshot.metadata));
  return harmless
    ? undefined
    : [MetadataChangedException, "DELTA_METADATA_CHANGED", "changed the schema or properties"];
}

function appOrDomainConflict(
  { reads, actions }: Attempt,
  winner: readonly LogAction[],
): Conflict | undefined {
  const domains = new Set(ofKind(actions, "domainMetadata").map(({ domain }) => domain));
  const shared =
    ofKind(winner, "txn").find(({ appId }) => reads.appIds.has(appId))?.appId ??
    ofKind(winner, "domainMetadata").find(({ domain }) => domains.has(domain))?.domain;
  if (shared === undefined) return undefined;
  return [ConcurrentTransactionException, "DELTA_CONCURRENT_TRANSACTION", `also wrote for ${shared}`];
}

/** Whether the attempt may count as having come before the winner, whose new rows it did not see. */
function ignoresAdded({ isolationLevel, actions }: Attempt, winner: readonly LogAction[]): boolean {
  if (isolationLevel !== "WriteSerializable") return isolationLevel === "SnapshotIsolation";
  return ofKind(winner, "commitInfo")[0]?.isBlindAppend === true && ofKind(actions, "metaData").length === 0;
}

function appendConflict(attempt: Attempt, winner: readonly LogAction[]): Conflict | undefined {
  if (ignoresAdded(attempt, winner)) return undefined;
  const added = ofKind(winner, "add").find((file) =>
    attempt.reads.predicates.some((wouldRead) => wouldRead(file)),
  );
  if (!added) return undefined;
  return [ConcurrentAppendException, "DELTA_CONCURRENT_APPEND", `added ${added.path} where this one read`];
}

function removalConflict({ reads, actions }: Attempt, winner: readonly LogAction[]): Conflict | undefined {
  const removed = ofKind(winner, "remove").map(pathKey);
  const read = removed.find((path) => reads.wholeTable || reads.paths.has(path));
  if (read)
    return [
      ConcurrentDeleteReadException,
      "DELTA_CONCURRENT_DELETE_READ",
      `removed ${read}, which this one read`,
    ];
  const ours = new Set(ofKind(actions, "remove").map(pathKey));
  const twice = removed.find((path) => ours.has(path));
  if (!twice) return undefined;
  return [ConcurrentDeleteDeleteException, "DELTA_CONCURRENT_DELETE_DELETE", `also removed ${twice}`];
}

/** Throws if `attempt` cannot follow `winner`, the commit of `version`. */
export function checkConflicts(attempt: Attempt, winner: readonly LogAction[], version: number): void {
  // A commit that only leaves a note in the history, as VACUUM's do, depends on nothing.
  if (attempt.actions.length + attempt.reads.predicates.length + attempt.reads.appIds.size === 0) return;
  const conflict =
    definitionConflict(attempt, winner) ??
    appOrDomainConflict(attempt, winner) ??
    appendConflict(attempt, winner) ??
    removalConflict(attempt, winner);
  if (!conflict) return;
  const [Exception, condition, what] = conflict;
  const operation = ofKind(winner, "commitInfo")[0]?.operation ?? "commit";
  throw new Exception(
    condition,
    `A concurrent ${operation} (version ${version} of ${attempt.snapshot.log.root}) ${what}. ` +
      "Nothing was committed; run the operation again.",
    { parameters: { version: String(version) } },
  );
}
