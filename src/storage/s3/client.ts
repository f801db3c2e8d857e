// The one loop that sends a request again: after a passing fault, or to the region that its bucket is in.
import { setTimeout as sleep } from "node:timers/promises";
import { PySparkException } from "../../errors/index.js";
import { Limiter } from "../parallel.js";
import { type Address, addressOf } from "./address.js";
import type { S3Config } from "./config.js";
import { isTransient, regionNamedBy, requestError } from "./errors.js";
import { connect, type S3 } from "./sdk.js";

export const PARALLEL_REQUESTS = 32;
const MAX_BACK_OFF_MS = 20_000;

export class Client {
  readonly #config: S3Config;
  readonly #slots = new Limiter(PARALLEL_REQUESTS);
  /** By bucket, where the store has named one. */
  readonly #regions = new Map<string, string>();
  readonly #byRegion = new Map<string | undefined, Promise<S3>>();

  constructor(config: S3Config) {
    this.#config = config;
  }

  get partBytes(): number {
    return this.#config.partBytes;
  }

  get timeoutMs(): number {
    return this.#config.timeoutMs;
  }

  #sdkFor(bucket: string): Promise<S3> {
    const region = this.#regions.get(bucket);
    if (!this.#byRegion.has(region)) this.#byRegion.set(region, connect(this.#config, region));
    return this.#byRegion.get(region)!;
  }

  /**
   * Runs `attempt` until it succeeds, fails for good or has used up its retries. It must be safe to repeat, and
   * must not call `request` itself. `verb` says in an error what was being done.
   */
  async request<Result>(
    verb: string,
    path: string,
    attempt: (s3: S3, address: Address) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const address = addressOf(path);
    let mayMove = this.#config.followsRegion;
    for (let retries = 0; ;) {
      const s3 = await this.#sdkFor(address.Bucket);
      try {
        return await this.#slots.run(() => {
          signal?.throwIfAborted();
          return attempt(s3, address);
        });
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof PySparkException) throw error;
        const named = regionNamedBy(error);
        const elsewhere = named && named !== (await s3.config.region()) ? named : undefined;
        if (elsewhere && mayMove) {
          this.#regions.set(address.Bucket, elsewhere);
          mayMove = false;
          continue;
        }
        if (retries >= this.#config.retries || !isTransient(error))
          throw requestError(verb, path, error, retries + 1, this.#config);
      }
      // The jitter keeps writers that failed together from returning together.
      const longest = Math.min(this.#config.retryIntervalMs * 2 ** retries++, MAX_BACK_OFF_MS);
      await sleep(longest * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => undefined);
    }
  }
}
