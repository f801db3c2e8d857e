// A session on the server: its connection, and the order in which settings, views and statements reach it.
import { currentScope, withoutCancellation } from "../settings/run-scope.js";
import type { Struct } from "../types/index.js";
import type { Address } from "./address.js";
import type { ConnectHost } from "./host.js";
import { ServerSettings } from "./server-settings.js";
import { Client } from "./wire/client.js";
import { execute } from "./wire/execution.js";
import type { ExecuteResponse, WireCommand, WirePlan, WireRelation } from "./wire/protocol.js";
import { schemaFromWire } from "./wire/types.js";

export interface Turn {
  /** Changes the session, and so runs alone. */
  readonly before?: () => Promise<void>;
  /** Settings for this turn alone. */
  readonly settings?: ReadonlyMap<string, string>;
  /** Called if the change fails, or is given up because an earlier one did. */
  readonly onFailure?: () => void;
}

function unlessCancelled(waiting: Promise<void>): Promise<void> {
  const signal = currentScope()?.signal;
  if (!signal) return waiting;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    waiting.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    signal.throwIfAborted();
  });
}

export class Server {
  readonly settings: ServerSettings;
  /** The latest change to the session, until it is made. */
  #changing: Promise<void> | undefined;
  readonly #running = new Set<Promise<unknown>>();

  private constructor(
    readonly session: ConnectHost,
    readonly client: Client,
  ) {
    this.settings = new ServerSettings(session);
  }

  static async open(session: ConnectHost, address: Address): Promise<Server> {
    return new Server(session, await Client.open(address, () => session.settings));
  }

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  /**
   * Runs `work` under the settings and views that the session has now. Turns run side by side, but a change waits
   * for the turns before it. So `work` must not start a turn of its own.
   */
  async inTurn<Result>(
    work: () => Promise<Result>,
    { before, settings, onFailure }: Turn = {},
  ): Promise<Result> {
    this.session.requireLive();
    const configure = this.settings.change(settings);
    if (configure || before) {
      this.#change(async () => {
        await configure?.(this.client);
        await before?.();
      }, onFailure);
    }
    const turn = unlessCancelled(this.#changing ?? Promise.resolve()).then(work);
    this.#running.add(turn);
    return turn.finally(() => this.#running.delete(turn));
  }

  #change(change: () => Promise<void>, onFailure: Turn["onFailure"]): void {
    const [previous, running] = [this.#changing, [...this.#running]];
    const changing = withoutCancellation(async () => {
      try {
        await Promise.allSettled(running);
        await previous;
        await change();
      } catch (error) {
        // How far it got is not known, so all settings are sent again.
        this.settings.forget();
        onFailure?.();
        throw error;
      } finally {
        if (this.#changing === changing) this.#changing = undefined;
      }
    });
    this.#changing = changing;
  }

  responses(plan: WirePlan, writes = false): AsyncGenerator<ExecuteResponse> {
    return execute(this.client, plan, writes);
  }

  /** Gives the responses as one, so it is not for rows. `writes` says that it may change more than the session. */
  async run(command: WireCommand, writes = false): Promise<ExecuteResponse> {
    const all = {};
    for await (const response of this.responses({ command }, writes)) Object.assign(all, response);
    return all;
  }

  async schemaOf(relation: WireRelation): Promise<Struct> {
    const { schema } = await this.client.call(
      "AnalyzePlan",
      { schema: { plan: { relation } } },
      currentScope()?.signal,
    );
    return schemaFromWire(schema!.type);
  }

  async inputFiles(relation: WireRelation): Promise<string[]> {
    const { inputFiles } = await this.client.call(
      "AnalyzePlan",
      { inputFiles: { plan: { relation } } },
      currentScope()?.signal,
    );
    return inputFiles?.paths ?? [];
  }
}
