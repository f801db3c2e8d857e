// A checkpoint appears whole or not at all, and `_last_checkpoint` names it only afterwards.
import { randomUUID } from "node:crypto";
import { type TimeZone, UTC } from "../../values/index.js";
import { type LogAction, serializeActions } from "../actions.js";
import { versionName } from "../log-folder.js";
import { checksumPath } from "../paths.js";
import type { Snapshot } from "../snapshot.js";
import { encodeCheckpoint } from "./encode.js";

function tableActions(snapshot: Snapshot, now: number): LogAction[] {
  const transactions = [...snapshot.transactions.values()].filter((txn) => !snapshot.hasExpired(txn, now));
  return [snapshot.protocol, snapshot.metadata, ...transactions, ...snapshot.domains.values()];
}

function fileActions(snapshot: Snapshot, now: number): LogAction[] {
  const cutoff = now - snapshot.property("deletedFileRetentionDuration");
  const tombstones = snapshot.tombstones.filter(({ deletionTimestamp = 0 }) => deletionTimestamp > cutoff);
  return [...snapshot.files, ...tombstones];
}

async function writeClassic(snapshot: Snapshot, now: number, zone: TimeZone): Promise<object> {
  const { log, version } = snapshot;
  const actions = [...tableActions(snapshot, now), ...fileActions(snapshot, now)];
  const bytes = await encodeCheckpoint(snapshot, actions, { isSidecar: false, zone });
  await log.storage.putIfAbsent(`${log.folder.path}/${versionName(version)}.checkpoint.parquet`, bytes);
  return { size: actions.length, sizeInBytes: bytes.length };
}

async function writeV2(snapshot: Snapshot, now: number, zone: TimeZone): Promise<object> {
  const { log, version } = snapshot;
  const files = fileActions(snapshot, now);
  const sidecarName = `${randomUUID()}.parquet`;
  const sidecar = await encodeCheckpoint(snapshot, files, { isSidecar: true, zone });
  await log.storage.put(`${log.folder.sidecars}/${sidecarName}`, sidecar);
  const actions: LogAction[] = [
    { kind: "checkpointMetadata", version },
    { kind: "sidecar", path: sidecarName, sizeInBytes: sidecar.length, modificationTime: now },
    ...tableActions(snapshot, now),
  ];
  const name = `${versionName(version)}.checkpoint.${randomUUID()}.json`;
  const bytes = serializeActions(actions);
  await log.storage.put(`${log.folder.path}/${name}`, bytes);
  return {
    size: actions.length + files.length,
    sizeInBytes: bytes.length + sidecar.length,
    v2Checkpoint: { path: name, sizeInBytes: bytes.length, modificationTime: now },
  };
}

/** Writes the kind of checkpoint that the table asks for. `now` decides which tombstones have expired. */
export async function writeCheckpoint(snapshot: Snapshot, now: number, zone: TimeZone = UTC): Promise<void> {
  const { log, version } = snapshot;
  const isV2 = snapshot.supports("v2Checkpoint") && snapshot.property("checkpointPolicy") === "v2";
  const written = await (isV2 ? writeV2 : writeClassic)(snapshot, Math.floor(now), zone);
  const pointer = JSON.stringify({ version, ...written, numOfAddFiles: snapshot.files.length });
  const path = `${log.folder.path}/_last_checkpoint`;
  // Spark fails to read a local file whose checksum is that of its earlier contents.
  if (!log.storage.objectStore) await log.storage.delete(checksumPath(path));
  await log.storage.put(path, Buffer.from(`${pointer}\n`));
}
