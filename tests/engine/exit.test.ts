import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";

const entry = new URL("../../dist/index.js", import.meta.url).href;

/** An endless query; `act` is code for the moment that its JavaScript function first runs. */
const endless = (act, action = 'select(F.max(endless("id"))).collect()') => `
    const { SparkSession, functions: F } = await import(${JSON.stringify(entry)});
    let acted = false;
    const endless = F.udf((id) => { if (!acted) { acted = true; ${act} } return id; }, "long");
    await SparkSession.builder.getOrCreate().range(1e15).${action};`;

const endOf = (act) => run(endless(act));

async function run(script) {
  const child = spawn(process.execPath, ["--input-type=module", "-e", script]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  const [code, signal] = await once(child, "close");
  return { code, signal, output };
}

const later = (code) => `setTimeout(() => { ${code} }, 20);`;
const pressControlC = later('process.kill(process.pid, "SIGINT");');

test.each([
  ["process.exit()", later('process.exit(7); console.log("went on");'), { code: 7, output: "" }],
  ["process.exit() inside the function", "process.exit(0);", { code: 0, output: "" }],
  [
    "an uncaught error",
    later('throw new Error("unplanned");'),
    { code: 1, output: expect.stringContaining("unplanned") },
  ],
  [
    "an unhandled rejection",
    later('Promise.reject(new Error("unplanned"));'),
    { code: 1, output: expect.stringContaining("unplanned") },
  ],
  ["Ctrl-C", pressControlC, { signal: "SIGINT" }],
  ["Ctrl-C with a handler", `process.on("SIGINT", () => process.exit(130)); ${pressControlC}`, { code: 130 }],
])("%s ends a process whose query is calling JavaScript", { timeout: 30_000 }, async (_, act, expected) => {
  expect(await endOf(act)).toMatchObject(expected);
});

const say = (text) => `process.stdout.write(${text})`;

test("the host's listeners and process.reallyExit are untouched, and its exit listeners run once", async () => {
  const host = `
    const { reallyExit } = process;
    const events = ["uncaughtException", "uncaughtExceptionMonitor", "unhandledRejection"];
    const listener = () => {};
    for (const event of events) process.on(event, listener);
    process.on("uncaughtException", () => ${say('"heard an error"')});
    process.on("exit", (code) => ${say("JSON.stringify([code, process.reallyExit === reallyExit, ...events.map((event) => process.listeners(event).includes(listener))])")});`;
  expect(await run(host + endless(later("process.exit(7);")))).toMatchObject({
    code: 7,
    output: "[7,true,true,true,true]",
  });
});

test.each([
  [
    "exits from its listener",
    `process.on("uncaughtException", (error) => { ${say("error.message")}; process.exit(9); });`,
    'throw new Error("unplanned");',
    { code: 9, output: "unplanned" },
  ],
  [
    "goes on after an error",
    `process.on("uncaughtException", (error, origin) => { ${say("origin")}; ${later("process.exit(4);")} });`,
    'Promise.reject(new Error("unplanned"));',
    { code: 4, output: "unhandledRejection" },
  ],
  [
    "exits twice",
    "",
    "Promise.resolve().then(() => process.exit(5)).catch(() => process.exit(1));",
    { code: 5, output: "" },
  ],
  ["uses domains", 'await import("node:domain");', "process.exit(6);", { code: 6, output: "" }],
])("a host that %s ends as it means to", { timeout: 30_000 }, async (_, host, act, expected) => {
  expect(await run(host + endless(later(act)))).toMatchObject(expected);
});

test.each([
  ["exits while its query calls JavaScript", endless(later("process.exit(3);")), "3"],
  ["throws while its query calls JavaScript", endless(later('throw new Error("unplanned");')), "unplanned1"],
  [
    "exits during any other query",
    endless("", `select(F.max("id")).collect(...(() => { ${later("process.exit(3);")} return []; })())`),
    "3",
  ],
])("a worker thread that %s ends alone", { timeout: 30_000 }, async (_, script, output) => {
  const host = `
    const { Worker } = await import("node:worker_threads");
    new Worker(${JSON.stringify(`(async () => { ${script} })()`)}, { eval: true, execArgv: [] })
      .on("error", (error) => ${say("error.message")})
      .on("exit", (code) => ${say("String(code)")});`;
  expect(await run(host)).toMatchObject({ code: 0, output });
});
