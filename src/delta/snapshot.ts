// PROTOCOL.md, "Action Reconciliation". A snapshot never changes; the next one shares what it can with it.
import type {
  AddFile,
  DomainMetadata,
  LogAction,
  Protocol,
  RemoveFile,
  SetTransaction,
  TableMetadata,
} from "./actions.js";
import { TableDefinition } from "./definition.js";
import { damagedFile } from "./errors.js";
import { assertReadable } from "./features.js";
import type { DeltaLog } from "./log.js";
import { fileKey, resolvePath } from "./paths.js";
import { assertTypeChangesReadable } from "./type-changes.js";

/** The newest action on each logical file. Changes wait until someone asks, which a plain append never does. */
class FileStates {
  #settled: ReadonlyMap<string, AddFile | RemoveFile>;
  #waiting: readonly (AddFile | RemoveFile)[];

  constructor(base: FileStates | undefined, changes: readonly (AddFile | RemoveFile)[]) {
    this.#settled = base ? base.#settled : new Map();
    this.#waiting = base ? base.#waiting.concat(changes) : changes;
  }

  all(): (AddFile | RemoveFile)[] {
    if (this.#waiting.length > 0) {
      const settled = new Map(this.#settled);
      for (const action of this.#waiting) settled.set(fileKey(action), action);
      [this.#settled, this.#waiting] = [settled, []];
    }
    return [...this.#settled.values()];
  }
}

interface State {
  readonly protocol: Protocol;
  readonly metadata: TableMetadata;
  readonly transactions: ReadonlyMap<string, SetTransaction>;
  readonly domains: ReadonlyMap<string, DomainMetadata>;
  readonly fileStates: FileStates;
}

/** A table at one version. */
export class Snapshot extends TableDefinition {
  /** By application id. */
  readonly transactions: ReadonlyMap<string, SetTransaction>;
  /** The live ones, by name. */
  readonly domains: ReadonlyMap<string, DomainMetadata>;
  readonly #fileStates: FileStates;
  #files: readonly AddFile[] | undefined;

  private constructor(
    readonly log: DeltaLog,
    readonly version: number,
    state: State,
  ) {
    super(state.protocol, state.metadata);
    this.transactions = state.transactions;
    this.domains = state.domains;
    this.#fileStates = state.fileStates;
  }

  /** The table at `version`, which `actions` lead to from `base` or from nothing. */
  static replay(log: DeltaLog, version: number, actions: Iterable<LogAction>, base?: Snapshot): Snapshot {
    let [protocol, metadata] = [base?.protocol, base?.metadata];
    const transactions = new Map(base?.transactions);
    const domains = new Map(base?.domains);
    const changes: (AddFile | RemoveFile)[] = [];
    for (const action of actions) {
      if (action.kind === "add" || action.kind === "remove") changes.push(action);
      else if (action.kind === "protocol") protocol = action;
      else if (action.kind === "metaData") metadata = action;
      else if (action.kind === "txn") transactions.set(action.appId, action);
      else if (action.kind === "domainMetadata" && action.removed) domains.delete(action.domain);
      else if (action.kind === "domainMetadata") domains.set(action.domain, action);
    }
    if (!protocol || !metadata)
      throw damagedFile(log.folder.path, `version ${version} has no ${protocol ? "metadata" : "protocol"}`);
    assertReadable(protocol, log.root);
    const fileStates = new FileStates(base && base.#fileStates, changes);
    const snapshot = new Snapshot(log, version, { protocol, metadata, transactions, domains, fileStates });
    if (metadata !== base?.metadata || protocol !== base.protocol)
      assertTypeChangesReadable(snapshot, log.root);
    return snapshot;
  }

  /** The live files, oldest first. */
  get files(): readonly AddFile[] {
    return (this.#files ??= this.#fileStates.all().filter((action) => action.kind === "add"));
  }

  /** The removed files that the log still remembers, however old. */
  get tombstones(): RemoveFile[] {
    return this.#fileStates.all().filter((action) => action.kind === "remove");
  }

  /** Whether `delta.setTransactionRetentionDuration` has passed since an application's last commit. */
  hasExpired({ lastUpdated = 0 }: SetTransaction, now: number): boolean {
    const retention = this.property("setTransactionRetentionDuration");
    return retention !== undefined && lastUpdated <= now - retention;
  }

  /** The storage path of the file that an action names. */
  pathOf(file: { readonly path: string }): string {
    return resolvePath(this.log.root, file.path);
  }
}
