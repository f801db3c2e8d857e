// A write fails plainly only where it is known not to have happened. What is safe to repeat is repeated.
import { status } from "@grpc/grpc-js";
import { describe, expect, test, vi } from "vitest";
import { condition } from "../support/session.js";
import { batch, finish, richError, sessionAt, sparkError, startMock } from "./mock-server.js";

const append = (spark) => spark.range(1).write.format("delta").mode("append").save("/orders");
const fail = (code) => () => Promise.reject({ code: status[code], details: "says the proxy" });
const failInSpark = (errorClass) => async () =>
  Promise.reject(await sparkError(`[${errorClass}] No`, { errorClass }));
/** The first calls go to `first`, one each, and the others to `then`. */
const inOrder = (first, then) => (call) => (first.shift() ?? then)(call);

describe("a write", () => {
  test.each(["DEADLINE_EXCEEDED", "UNKNOWN", "RESOURCE_EXHAUSTED"])(
    "that a proxy ends with %s is taken up again",
    async (code) => {
      const mock = await startMock({ ExecutePlan: fail(code) });
      await append(sessionAt(mock.address));
      expect(["ExecutePlan", "ReattachExecute"].map((method) => mock.sent(method).length)).toEqual([1, 1]);
    },
  );

  test("is taken up again after its cursor was disconnected", async () => {
    const mock = await startMock({ ExecutePlan: failInSpark("INVALID_CURSOR.DISCONNECTED") });
    await append(sessionAt(mock.address));
    expect(mock.sent("ReattachExecute")).toHaveLength(1);
  });

  test.each([
    ["the token expires", (call) => call.end(), fail("UNAUTHENTICATED"), "Check the token"],
    [
      "the proxy's deadline keeps passing",
      fail("DEADLINE_EXCEEDED"),
      fail("DEADLINE_EXCEEDED"),
      "DEADLINE_EXCEEDED",
    ],
    [
      "the server restarts",
      (call) => call.end(),
      failInSpark("INVALID_HANDLE.SESSION_NOT_FOUND"),
      "SESSION_NOT_FOUND",
    ],
    ["someone else interrupts it", failInSpark("OPERATION_CANCELED"), finish, "OPERATION_CANCELED"],
  ])("has an unknown outcome where %s", async (_, ExecutePlan, ReattachExecute, reason) => {
    const mock = await startMock({ ExecutePlan, ReattachExecute });
    const error = await append(sessionAt(mock.address, { "lakeframe.connect.retries": 2 })).catch((it) => it);
    expect(error).toEqual(condition("CONNECT.OUTCOME_UNKNOWN"));
    expect(error.message).toContain(reason);
    expect(mock.sent("ExecutePlan")).toHaveLength(1);
  });

  test.each([
    ["CONNECT.ACCESS_DENIED", fail("UNAUTHENTICATED"), finish],
    ["INVALID_HANDLE.SESSION_CHANGED", failInSpark("INVALID_HANDLE.SESSION_CHANGED"), finish],
    ["DIVIDE_BY_ZERO", fail("DEADLINE_EXCEEDED"), failInSpark("DIVIDE_BY_ZERO")],
  ])("fails plainly with %s", async (name, ExecutePlan, ReattachExecute) => {
    const mock = await startMock({ ExecutePlan, ReattachExecute });
    await expect(append(sessionAt(mock.address))).rejects.toEqual(condition(name));
  });

  test("is done once its result has come", async () => {
    const result = { id: "1", sqlResult: { relation: { local: batch("1", 3n).batch } } };
    const mock = await startMock({
      ExecutePlan: (call) => call.write(result, () => call.end()),
      ReattachExecute: fail("UNAUTHENTICATED"),
    });
    const counts = await sessionAt(mock.address).sql("DELETE FROM orders");
    expect(counts.columns).toEqual(["c1"]);
  });
});

describe("what changes no data", () => {
  const answer = (call) => finish(call, batch("1", 7n));

  test("Config and AnalyzePlan are sent again", async () => {
    const mock = await startMock({
      Config: inOrder([fail("UNAVAILABLE"), fail("UNAVAILABLE")], () => ({})),
      AnalyzePlan: inOrder([fail("UNAVAILABLE")], () => ({ inputFiles: { paths: ["a"] } })),
    });
    expect(await sessionAt(mock.address).range(1).inputFiles()).toEqual(["a"]);
    expect(["Config", "AnalyzePlan"].map((method) => mock.sent(method).length)).toEqual([3, 2]);
  });

  test("any error is retried where the server asks for that, and no other", async () => {
    const later = async () =>
      Promise.reject(await richError(status.RESOURCE_EXHAUSTED, "", "RetryInfo", { delay: { nanos: 1e6 } }));
    const mock = await startMock({ Config: inOrder([later], fail("RESOURCE_EXHAUSTED")) });
    await expect(sessionAt(mock.address).range(1).collect()).rejects.toEqual(
      condition("CONNECT.REQUEST_FAILED"),
    );
    expect(mock.sent("Config")).toHaveLength(2);
  });

  test("a query that never arrived is sent again", async () => {
    const mock = await startMock({
      ExecutePlan: inOrder([fail("UNAVAILABLE")], answer),
      ReattachExecute: failInSpark("INVALID_HANDLE.OPERATION_NOT_FOUND"),
    });
    expect((await sessionAt(mock.address).range(1).collect()).map(({ id }) => id)).toEqual([7]);
  });

  test("stopping the session ends the wait", async () => {
    const inAnHour = await richError(status.UNAVAILABLE, "", "RetryInfo", { delay: { seconds: 3600 } });
    const mock = await startMock({ Config: () => Promise.reject(inAnHour) });
    const spark = sessionAt(mock.address);
    const outcome = spark
      .range(1)
      .collect()
      .catch((error) => error);
    await vi.waitFor(() => expect(mock.sent("Config")).toHaveLength(1), 60_000);
    await spark.stop();
    expect(await outcome).toEqual(condition("CONNECT.CONNECTION_FAILED"));
  });
});
