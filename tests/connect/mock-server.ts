// A stand-in for a Spark Connect server, on loopback. It records its requests, and runs nothing.
import * as grpc from "@grpc/grpc-js";
import { tableFromArrays, tableToIPC } from "apache-arrow";
import { SparkSession } from "lakeframe";
import { onTestFinished } from "vitest";
import { loadLibraries } from "../../src/connect/wire/libraries.js";

const STREAMS = ["ExecutePlan", "ReattachExecute"];
const METHODS = [
  ...STREAMS,
  "AnalyzePlan",
  "Config",
  "FetchErrorDetails",
  "Interrupt",
  "ReleaseExecute",
  "ReleaseSession",
];

/** A response with one long column. */
export function batch(id: string, ...values: bigint[]) {
  return { id, batch: { arrow: tableToIPC(tableFromArrays({ c1: BigInt64Array.from(values) }), "stream") } };
}

export function finish(call, ...responses: object[]) {
  for (const response of [...responses, { id: "last", complete: {} }]) call.write(response);
  call.end();
}

/** An error with one of gRPC's standard details. */
export async function richError(code: grpc.status, details: string, type: string, detail: object) {
  const { encode } = await loadLibraries();
  const packed = { type: `type.googleapis.com/google.rpc.${type}`, value: encode(type, detail) };
  const metadata = new grpc.Metadata();
  metadata.set("grpc-status-details-bin", Buffer.from(encode("Status", { details: [packed] })));
  return { code, details, metadata };
}

/** An error as Spark reports it. */
export function sparkError(details: string, info: Record<string, string>) {
  return richError(grpc.status.INTERNAL, details, "ErrorInfo", { metadata: info });
}

/** A handler of a stream gets the call. Any other gives its reply, or throws a status. */
export async function startMock(
  handlers: Record<string, (call: any) => unknown> = {},
  credentials = grpc.ServerCredentials.createInsecure(),
) {
  const { encode, decode } = await loadLibraries();
  const requests: { method: string; request: any; headers: Record<string, unknown> }[] = [];
  const server = new grpc.Server();
  for (const method of METHODS) {
    const streams = STREAMS.includes(method);
    const handle = async (call, reply) => {
      requests.push({ method, request: call.request, headers: call.metadata.getMap() });
      try {
        if (streams) await (handlers[method] ?? finish)(call);
        else reply(null, { serverSession: "one", ...((await handlers[method]?.(call)) as object) });
      } catch (error) {
        if (streams) call.emit("error", error);
        else reply(error);
      }
    };
    const type = streams
      ? "ExecutePlanResponse"
      : /^(Interrupt|Release)/.test(method)
        ? "Nothing"
        : `${method}Response`;
    server.register(
      `/spark.connect.SparkConnectService/${method}`,
      handle as any,
      (message: any) => Buffer.from(encode(type, message)),
      (bytes) => decode(`${method}Request`, bytes),
      streams ? "serverStream" : "unary",
    );
  }
  const port = await new Promise<number>((resolve, reject) =>
    server.bindAsync("127.0.0.1:0", credentials, (error, bound) => (error ? reject(error) : resolve(bound))),
  );
  onTestFinished(() => server.forceShutdown());
  return {
    port,
    address: `sc://127.0.0.1:${port}`,
    requests,
    sent: (method: string) => requests.filter((it) => it.method === method).map(({ request }) => request),
  };
}

export function sessionAt(address: string, settings = {}) {
  const spark = SparkSession.builder.remote(address).config({ map: settings }).create();
  onTestFinished(() => spark.stop());
  return spark;
}
