// One session's calls to a Spark Connect server. Only a call that changes no data is ever repeated.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import type {
  ChannelCredentials,
  Client as Channel,
  ClientReadableStream,
  Metadata,
  ServiceError,
} from "@grpc/grpc-js";
import { escapeControls, IllegalArgumentException, showValue, SparkException } from "../../errors/index.js";
import type { Settings } from "../../settings/settings.js";
import type { Address } from "../address.js";
import { CONNECTION_FAILED, serverError, summaryOf } from "./errors.js";
import { type Libraries, loadLibraries } from "./libraries.js";
import type { ExecuteResponse, Replies, TextMap } from "./protocol.js";
import { pause, retryLimit } from "./retries.js";
import { SentSecrets } from "./secrets.js";

const SERVICE = "/spark.connect.SparkConnectService/";
const CA_FILE = "lakeframe.connect.caFile";
const MAX_MESSAGE_BYTES = 128 * 2 ** 20;
/** How long a call may take that only tidies up or asks for details. */
const SIDE_CALL_MILLIS = 5000;
/** A gRPC server drops a client that pings more often than every five minutes. */
const KEEPALIVE_MILLIS = 330_000;

async function credentialsFor(
  { grpc }: Libraries,
  { useTls }: Address,
  settings: Settings,
): Promise<ChannelCredentials> {
  if (!useTls) return grpc.credentials.createInsecure();
  const file = settings.get(CA_FILE);
  if (file === undefined) return grpc.credentials.createSsl();
  const authorities = await readFile(file).catch((cause: unknown) => {
    throw new IllegalArgumentException(
      "INVALID_CONF_VALUE.REQUIREMENT",
      `${CA_FILE} is ${showValue(file)}, which cannot be read.`,
      { cause },
    );
  });
  return grpc.credentials.createSsl(authorities);
}

export class Client {
  /** The server's own id for the session. Sending it back turns a restart, which loses the settings, into an error. */
  #serverSession: string | undefined;
  readonly #session: string;
  readonly #sideCalls = new Set<Promise<unknown>>();
  readonly secrets: SentSecrets;
  readonly #closing = new AbortController();

  private constructor(
    private readonly libraries: Libraries,
    private readonly channel: Channel,
    readonly address: Address,
    private readonly settings: () => Settings,
  ) {
    this.secrets = new SentSecrets(address.headers);
    this.#session = address.sessionId ?? randomUUID();
  }

  static async open(address: Address, settings: () => Settings): Promise<Client> {
    const libraries = await loadLibraries();
    const channel = new libraries.grpc.Client(
      `dns:${address.authority}`,
      await credentialsFor(libraries, address, settings()),
      {
        "grpc.enable_retries": 0,
        "grpc.enable_http_proxy": address.isLoopback ? 0 : 1,
        "grpc.service_config_disable_resolution": 1,
        "grpc.use_local_subchannel_pool": 1,
        "grpc.initial_reconnect_backoff_ms": 100,
        "grpc.max_reconnect_backoff_ms": 2000,
        "grpc.keepalive_time_ms": KEEPALIVE_MILLIS,
        "grpc.max_receive_message_length": address.maxMessageBytes ?? MAX_MESSAGE_BYTES,
      },
    );
    return new Client(libraries, channel, address, settings);
  }

  #headers(): Metadata {
    const headers = new this.libraries.grpc.Metadata();
    for (const [key, value] of this.address.headers) headers.set(key, value);
    return headers;
  }

  #encoded(method: string, request: object): Buffer {
    const { userId = process.env.SPARK_USER ?? process.env.USER ?? "", userAgent = "lakeframe" } =
      this.address;
    const common = {
      session: this.#session,
      serverSession: this.#serverSession,
      user: { id: userId },
      client: userAgent,
    };
    this.secrets.note(request);
    return this.libraries.encode(`${method}Request`, { ...common, ...request });
  }

  #decoder<Reply>(method: string): (bytes: Buffer) => Reply {
    return (bytes) => {
      const reply = this.libraries.decode<Reply & { serverSession?: string }>(`${method}Response`, bytes);
      this.#serverSession ??= reply.serverSession || undefined;
      return reply;
    };
  }

  #unary<Method extends keyof Replies>(
    method: Method,
    request: object,
    signal: AbortSignal | undefined,
  ): Promise<Replies[Method]> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const cancel = (): void => call.cancel();
      const call = this.channel.makeUnaryRequest(
        SERVICE + method,
        (bytes: Buffer) => bytes,
        this.#decoder<Replies[Method]>(method),
        this.#encoded(method, request),
        this.#headers(),
        (error, reply) => {
          signal?.removeEventListener("abort", cancel);
          if (error) reject(error);
          else resolve(reply!);
        },
      );
      signal?.addEventListener("abort", cancel);
    });
  }

  /** For a call that is safe to repeat. */
  async call<Method extends keyof Replies>(
    method: Method,
    request: object,
    signal?: AbortSignal,
  ): Promise<Replies[Method]> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#unary(method, request, signal);
      } catch (thrown) {
        const error = thrown as ServiceError;
        const repeats = this.isPassing(error) && (await this.waitToRetry(failures, error, signal));
        signal?.throwIfAborted();
        if (!repeats) throw await this.explain(error, request);
      }
    }
  }

  /** False where the retries are used up, or the session or the work ends meanwhile. */
  async waitToRetry(
    failures: number,
    error: ServiceError,
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    const asked = this.#askedPause(error);
    const hasAnswered = this.#serverSession !== undefined || asked !== undefined;
    if (failures >= retryLimit(this.settings(), hasAnswered)) return false;
    const ended = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    await pause(failures, asked ?? 0, ended);
    return !ended.aborted;
  }

  /** For a call whose failure does no harm. It gives undefined then. */
  sideCall<Method extends keyof Replies>(
    method: Method,
    request: object,
  ): Promise<Replies[Method] | undefined> {
    const call = this.#unary(method, request, AbortSignal.timeout(SIDE_CALL_MILLIS))
      .catch(() => undefined)
      .finally(() => this.#sideCalls.delete(call));
    this.#sideCalls.add(call);
    return call;
  }

  /** Its errors are gRPC's: `explain` them. */
  stream(method: "ExecutePlan" | "ReattachExecute", request: object): ClientReadableStream<ExecuteResponse> {
    const decode = this.#decoder<ExecuteResponse>("ExecutePlan");
    return this.channel.makeServerStreamRequest(
      SERVICE + method,
      (bytes: Buffer) => bytes,
      decode,
      this.#encoded(method, request),
      this.#headers(),
    );
  }

  #detail<Detail>({ metadata }: ServiceError, name: string): Detail | undefined {
    const { decode } = this.libraries;
    const [status] = metadata?.get("grpc-status-details-bin") ?? [];
    if (!status) return undefined;
    const { details } = decode<{ details: { type: string; value: Uint8Array }[] }>(
      "Status",
      status as Buffer,
    );
    const detail = details.find(({ type }) => type.endsWith(`/google.rpc.${name}`));
    return detail && decode<Detail>(name, detail.value);
  }

  /** A gateway may describe its errors in the same way, but names no class. */
  #sparkInfo(error: ServiceError): TextMap | undefined {
    const info = this.#detail<{ metadata?: TextMap }>(error, "ErrorInfo")?.metadata;
    return info?.classes || info?.errorClass ? info : undefined;
  }

  /** In milliseconds, where the answer says to try again. */
  #askedPause(error: ServiceError): number | undefined {
    const info = this.#detail<{ delay?: { seconds?: number; nanos?: number } }>(error, "RetryInfo");
    return info && (info.delay?.seconds ?? 0) * 1000 + (info.delay?.nanos ?? 0) / 1e6;
  }

  /** Whether Spark itself speaks, rather than the connection or a proxy. */
  isFromSpark(error: ServiceError): boolean {
    return this.#sparkInfo(error) !== undefined;
  }

  isDenial({ code }: ServiceError): boolean {
    const { UNAUTHENTICATED, PERMISSION_DENIED } = this.libraries.grpc.status;
    return code === UNAUTHENTICATED || code === PERMISSION_DENIED;
  }

  #isBroken(error: ServiceError): boolean {
    const { UNAVAILABLE, CANCELLED, INTERNAL, DEADLINE_EXCEEDED } = this.libraries.grpc.status;
    return (
      [UNAVAILABLE, CANCELLED, INTERNAL, DEADLINE_EXCEEDED].includes(error.code) && !this.isFromSpark(error)
    );
  }

  /** Whether asking again may help. A cursor is disconnected when a later call overtakes its own. */
  isPassing(error: ServiceError): boolean {
    return (
      this.#isBroken(error) ||
      this.#askedPause(error) !== undefined ||
      (this.isFromSpark(error) && error.details.startsWith("[INVALID_CURSOR.DISCONNECTED]"))
    );
  }

  /** The error that the user should see for a request that failed. */
  async explain(error: ServiceError, request: object): Promise<Error> {
    if (typeof error.code !== "number") return error;
    const hide = this.secrets.hider(request);
    const info = this.#sparkInfo(error);
    if (info) {
      const full = info.errorId
        ? await this.sideCall("FetchErrorDetails", { error: info.errorId })
        : undefined;
      return full?.errors.length
        ? serverError(full.errors, hide, full.first)
        : serverError([summaryOf(error.details, info)], hide);
    }
    const { status } = this.libraries.grpc;
    const { authority } = this.address;
    const said = escapeControls(hide(error.details));
    const details = `${status[error.code]}: ${said}`;
    if (this.isDenial(error))
      return new SparkException(
        "CONNECT.ACCESS_DENIED",
        `The Spark Connect server at ${authority} refuses access. Check the token. (${details})`,
      );
    if (this.#isBroken(error))
      return new SparkException(
        CONNECTION_FAILED,
        `Cannot reach a Spark Connect server at ${authority}. Check the address and use_ssl. (${details})`,
      );
    // A JVM that runs out of stack says nothing at all.
    if (error.code === status.UNKNOWN && said === "")
      return new SparkException(
        "SERVER_ERROR",
        `The Spark Connect server at ${authority} failed without a message. If the query is very deep, split it with checkpoint().`,
      );
    return new SparkException(
      "CONNECT.REQUEST_FAILED",
      `A request to the Spark Connect server at ${authority} failed. (${details})`,
    );
  }

  /** Ends the session on the server, with all that still runs in it. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#sideCalls);
    if (this.#serverSession !== undefined) await this.sideCall("ReleaseSession", {});
    this.channel.close();
  }
}
