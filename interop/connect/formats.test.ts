// Runs over Spark Connect go on from the events that an earlier release stored. See docs/formats.md.
import fs from "node:fs";
import { test } from "vitest";
import { expectLateEventsInPlace } from "../../tests/formats/late-events.js";
import { temporaryFolder } from "../../tests/support/session.js";
import { remoteSession } from "./server.js";

const FIXTURES = [
  "connect-formats/0.1",
  ...fs.readdirSync("tests/fixtures/formats").map((release) => `formats/${release}/warehouse`),
];

test.each(FIXTURES)("remembered events as in %s", async (fixture) => {
  const folder = temporaryFolder();
  fs.cpSync(`tests/fixtures/${fixture}`, folder, { recursive: true });
  await expectLateEventsInPlace(await remoteSession(), folder);
});
