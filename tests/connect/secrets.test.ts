// Whatever a server quotes, no secret reaches an error or a warning.
import { inspect } from "node:util";
import { status } from "@grpc/grpc-js";
import { expect, onTestFinished, test, vi } from "vitest";
import { sessionAt, sparkError, startMock } from "./mock-server.js";

const shown = async (work) =>
  inspect(
    await work.then(
      () => expect.unreachable(),
      (error) => error,
    ),
    { depth: 9 },
  );
const quoting = async (text) =>
  Promise.reject(
    await sparkError(text, { errorClass: "REFUSED", messageParameters: JSON.stringify({ text }) }),
  );

test("a header, a setting and an option", async () => {
  const mock = await startMock({
    ExecutePlan: () => quoting("Bearer hush-1, hush-2, hush-3 and hush-4 fail on cluster-7"),
  });
  const spark = sessionAt(`${mock.address}/;token=hush-1;x-api-key=hush-2;x-cluster=cluster-7`, {
    "fs.s3a.secret.key": "hush-3",
  });
  const text = await shown(spark.range(1).write.format("jdbc").option("password", "hush-4").save("orders"));
  expect(text).toContain("fail on cluster-7");
  expect(text).not.toContain("hush");
});

test("a header that a proxy refuses", async () => {
  const mock = await startMock({
    Config: () => Promise.reject({ code: status.PERMISSION_DENIED, details: "hush is unknown" }),
  });
  expect(
    await shown(sessionAt(`${mock.address}/;authorization=Basic hush`).range(1).collect()),
  ).not.toContain("hush");
});

test("a statement", async () => {
  const statement = "CREATE TABLE t USING csv OPTIONS (fs.s3a.secret.key 'hush-hush' oops)";
  const mock = await startMock({
    ExecutePlan: () => quoting(`Syntax error near 'hush-hush'\n== SQL ==\n${statement}`),
  });
  const text = await shown(sessionAt(mock.address).sql(statement));
  expect(text).toContain("CREATE TABLE t USING csv");
  expect(text).not.toContain("hush");
});

test("an address with a password or a signature", async () => {
  const paths = [
    "s3a://id:hush/hush@bucket/t",
    "https://store/t?X-Amz-Signature=hush",
    "jdbc:postgresql://db/d?password=hush",
  ];
  const mock = await startMock({ ExecutePlan: () => quoting(paths.join(" ")) });
  expect(await shown(sessionAt(mock.address).range(1).collect())).not.toContain("hush");
});

test("a store's keys are not given to a table, whose options the server stores", async () => {
  const mock = await startMock();
  const writer = sessionAt(mock.address).range(1).write.format("csv").option("fs.s3a.secret.key", "hush");
  await expect(writer.saveAsTable("t")).rejects.toThrow("on the session");
  expect(mock.sent("ExecutePlan")).toEqual([]);
});

test("a setting that the server refuses", async () => {
  const warnings = ["Failed to set my.password to hush-hush due to a bad value, 'hush-hush'"];
  const mock = await startMock({ Config: () => ({ warnings }) });
  const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warned.mockRestore());
  await sessionAt(mock.address, { "my.password": "hush-hush" }).catalog.clearCache();
  expect(inspect(warned.mock.calls)).toMatch(/Failed to set my.password: a bad value/);
  expect(inspect(warned.mock.calls)).not.toContain("hush");
});
