import fs from "node:fs";
import { inspect } from "node:util";
import * as grpc from "@grpc/grpc-js";
import { generate } from "selfsigned";
import { describe, expect, test, vi } from "vitest";
import { parseAddress } from "../../src/connect/index.js";
import { condition, temporaryFolder } from "../support/session.js";
import { batch, finish, sessionAt, sparkError, startMock } from "./mock-server.js";
import { startProxy } from "./proxy.js";

const ONE_TRY = { "lakeframe.connect.retries": 0 };
const answer = { ExecutePlan: (call) => finish(call, batch("1", 7n)) };
const ids = async (frame) => (await frame.collect()).map(({ id }) => id);
const append = (spark) => spark.range(1).write.format("delta").mode("append").save("/orders");

describe("the address", () => {
  test("has a default port, and parameters that become headers", () => {
    expect(parseAddress("sc://spark.example/;token=a%3Bb;user_id=me;x-cluster-id=7")).toMatchObject({
      authority: "spark.example:15002",
      userId: "me",
      headers: new Map([
        ["x-cluster-id", "7"],
        ["authorization", "Bearer a;b"],
      ]),
    });
  });

  test("turns TLS on for a token that would leave the machine", () => {
    const addresses = [
      "sc://spark.example/;token=t;use_ssl=false",
      "sc://127.0.0.1.example/;token=t",
      "sc://[::1]:1/;token=t",
      "sc://spark.example",
    ];
    expect(addresses.map((address) => parseAddress(address).useTls)).toEqual([true, true, false, false]);
  });

  test.each([
    "host:1/;token=secret",
    "sc://host/path;token=secret",
    "sc://host:99999/;token=secret",
    "sc://host/;secret",
    "sc://host/;token=secret%",
    "sc://host/;token=secret%0A",
    "sc://host/;use_ssl=secret",
  ])("%s is refused without being quoted", (address) => {
    expect(() => parseAddress(address)).toThrow(condition("INVALID_CONNECT_URL"));
    expect(() => parseAddress(address)).not.toThrow(/secret/);
  });
});

test("TLS checks the server's certificate, and the token goes with every request", async () => {
  const pair = await generate([{ name: "commonName", value: "test" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  const keys = [{ private_key: Buffer.from(pair.private), cert_chain: Buffer.from(pair.cert) }];
  const mock = await startMock(answer, grpc.ServerCredentials.createSsl(null, keys));
  const address = `${mock.address}/;use_ssl=true;token=secret`;
  await expect(ids(sessionAt(address, ONE_TRY).range(1))).rejects.toThrow(/CONNECTION_FAILED.*self.signed/s);
  await expect(ids(sessionAt(mock.address, ONE_TRY).range(1))).rejects.toEqual(
    condition("CONNECT.CONNECTION_FAILED"),
  );
  expect(mock.requests).toEqual([]);

  const file = `${temporaryFolder()}/ca.pem`;
  fs.writeFileSync(file, pair.cert);
  const spark = sessionAt(address, { "lakeframe.connect.caFile": file });
  expect(await ids(spark.range(1))).toEqual([7]);
  await spark.stop();
  expect(mock.requests.map(({ method, headers }) => [method, headers.authorization])).toEqual(
    ["Config", "ExecutePlan", "ReleaseExecute", "ReleaseSession"].map((method) => [method, "Bearer secret"]),
  );
  expect(JSON.stringify([spark.conf.getAll, mock.sent("Config")])).not.toContain("secret");
});

test("a refused token is not repeated in the error", async () => {
  const mock = await startMock({
    Config: () => Promise.reject({ code: grpc.status.UNAUTHENTICATED, details: "Bearer secret is unknown" }),
  });
  const error = await ids(sessionAt(`${mock.address}/;token=secret`).range(1)).catch((it) => it);
  expect(error).toEqual(condition("CONNECT.ACCESS_DENIED"));
  expect(inspect(error, { depth: 9 })).not.toContain("secret");
});

test("an error keeps its class and condition, even where its details cannot be fetched", async () => {
  const info = {
    classes: '["io.delta.exceptions.ConcurrentAppendException"]',
    errorClass: "DELTA_CONCURRENT_APPEND",
    sqlState: "2D521",
    errorId: "1",
  };
  const mock = await startMock({
    ExecutePlan: async () => Promise.reject(await sparkError("Files were added \x1b[2J", info)),
    FetchErrorDetails: () => Promise.reject({ code: grpc.status.UNIMPLEMENTED }),
  });
  await expect(append(sessionAt(mock.address))).rejects.toMatchObject({
    name: "ConcurrentAppendException",
    sqlState: "2D521",
    message: "[DELTA_CONCURRENT_APPEND] Files were added \\u001b[2J",
  });
});

describe("a broken connection", () => {
  test("resumes a result after the last batch that arrived", async () => {
    const mock = await startMock({
      ExecutePlan: (call) => call.write(batch("1", 1n)),
      ReattachExecute: (call) => finish(call, batch("2", 2n)),
    });
    const proxy = await startProxy(mock.port);
    const seen = [];
    for await (const { id } of sessionAt(proxy.address).range(2).toLocalIterator())
      if (seen.push(id) === 1) proxy.cut();
    expect(seen).toEqual([1, 2]);
    expect(mock.sent("ReattachExecute")).toMatchObject([
      { after: "1", operation: mock.sent("ExecutePlan")[0].operation, serverSession: "one" },
    ]);
  });

  test("never sends a write again", async () => {
    const mock = await startMock({ ExecutePlan: () => proxy.cut() });
    const proxy = await startProxy(mock.port);
    await append(sessionAt(proxy.address));
    expect(["ExecutePlan", "ReattachExecute"].map((method) => mock.sent(method).length)).toEqual([1, 1]);
  });

  test("says that a write's outcome is unknown where the server has lost it", async () => {
    const mock = await startMock({
      ExecutePlan: () => proxy.cut(),
      ReattachExecute: async () =>
        Promise.reject(await sparkError("", { errorClass: "INVALID_HANDLE.OPERATION_NOT_FOUND" })),
    });
    const proxy = await startProxy(mock.port);
    await expect(append(sessionAt(proxy.address))).rejects.toEqual(condition("CONNECT.OUTCOME_UNKNOWN"));
    expect(mock.sent("ExecutePlan")).toHaveLength(1);
  });

  test("loses no setting and no view", async () => {
    let failures = 1;
    const mock = await startMock({
      Config: () => failures-- > 0 && Promise.reject({ code: grpc.status.UNAVAILABLE, details: "" }),
    });
    const spark = sessionAt(mock.address, { "spark.sql.session.timeZone": "Asia/Tokyo", ...ONE_TRY });
    spark.range(1).createTempView("v");
    await expect(spark.catalog.clearCache()).rejects.toEqual(condition("CONNECT.CONNECTION_FAILED"));
    await spark.catalog.clearCache();
    expect(mock.sent("Config")[1].operation.set.pairs).toContainEqual({
      key: "spark.sql.session.timeZone",
      value: "Asia/Tokyo",
    });
    expect(mock.sent("ExecutePlan")[0].plan.command.view.name).toBe("`v`");
  });
});

test("a stream that ends early is never taken for the whole result", async () => {
  const mock = await startMock({
    ExecutePlan: (call) => call.write(batch("1", 1n), () => call.end()),
    ReattachExecute: (call) => finish(call, batch("2", 2n)),
  });
  expect(await ids(sessionAt(mock.address).range(2))).toEqual([1, 2]);
});

describe("cancelling", () => {
  async function cancelled(work, onInterrupt) {
    const controller = new AbortController();
    let running;
    const mock = await startMock({
      ExecutePlan(call) {
        running = call;
        controller.abort(new Error("enough"));
      },
      Interrupt: () => onInterrupt(running),
    });
    const spark = sessionAt(mock.address);
    const outcome = await spark
      .run({ signal: controller.signal }, () => work(spark))
      .then(
        () => "done",
        (error) => error.message,
      );
    expect(mock.sent("Interrupt")[0].operation).toBe(mock.sent("ExecutePlan")[0].operation);
    return outcome;
  }

  const stop = async (call) =>
    void call.emit("error", await sparkError("", { errorClass: "OPERATION_CANCELED" }));

  test("interrupts the operation, and rejects with the signal's reason", async () => {
    expect(await cancelled((spark) => ids(spark.range(1)), stop)).toBe("enough");
  });

  test("says that an interrupted write may have committed", async () => {
    expect(await cancelled(append, stop)).toMatch(/OUTCOME_UNKNOWN.*interrupted/);
  });

  test("does not hide a write that the server finished", async () => {
    expect(await cancelled(append, (call) => finish(call))).toBe("done");
  });

  test("leaving a loop early releases the operation", async () => {
    const mock = await startMock({ ExecutePlan: (call) => call.write(batch("1", 1n)) });
    for await (const row of sessionAt(mock.address).range(2).toLocalIterator()) if (row) break;
    await vi.waitFor(() => expect(mock.sent("ReleaseExecute")).toHaveLength(1), 60_000);
  });
});
