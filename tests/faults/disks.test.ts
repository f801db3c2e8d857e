// Disks that lack a feature, lose a reply or fill up, mocked at the system's calls.
import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { capturedWarnings } from "../support/files.js";
import { newSession, sortedRows, temporaryFolder } from "../support/session.js";
import { newTable } from "../support/tables.js";

const real = { ...fs.promises };
const fault = (code) => Object.assign(new Error(`${code}: the disk's reason, call`), { code });
const listing = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

afterEach(() => void vi.restoreAllMocks());

function failFolderFlush(code, isChosen = (_: string) => true) {
  vi.spyOn(fs.promises, "open").mockImplementation(async (path, flags) => {
    const handle = await real.open(path, flags);
    if ((await handle.stat()).isDirectory() && isChosen(String(path)))
      handle.sync = () => Promise.reject(fault(code));
    return handle;
  });
}

function loseLinkReply(code) {
  vi.spyOn(fs.promises, "link").mockImplementation(async (from, to) => {
    await real.link(from, to);
    throw fault(code);
  });
}

test.each([
  ["the link's reply is lost", () => loseLinkReply("EIO")],
  ["the link is sent twice", () => loseLinkReply("EEXIST")],
  ["scratch files cannot be removed", () => vi.spyOn(fs.promises, "rm").mockRejectedValue(fault("EIO"))],
  ["no folder can be flushed", () => failFolderFlush("EINVAL")],
])("a commit succeeds, once, where %s", async (_, breakDisk) => {
  const [t, warnings] = [await newTable("id int"), capturedWarnings()];
  breakDisk();
  await t.append([[1]]);
  await t.spark.sql("CREATE SCHEMA s");
  expect([await t.rows(), await t.version(), warnings]).toEqual([[[1]], 1, []]);
});

test("a commit that landed and could not be flushed succeeds with a warning", async () => {
  const [t, warnings] = [await newTable("id int"), capturedWarnings()];
  failFolderFlush("EIO", (path) => path.endsWith("_delta_log"));
  await t.append([[1]]);
  expect(await t.rows()).toEqual([[1]]);
  expect(warnings).toEqual([expect.stringMatching(/1\.json is written, but may not survive.*EIO/)]);
});

test("a commit that cannot be looked up says so, and keeps its files", async () => {
  const t = await newTable("id int");
  vi.spyOn(fs.promises, "link").mockImplementation(async (from, to) => {
    await real.link(from, to);
    for (const call of ["stat", "lstat", "open", "readFile", "readdir"] as const)
      vi.spyOn(fs.promises, call).mockRejectedValue(fault("EIO"));
    throw fault("EIO");
  });
  await expect(t.append([[1]])).rejects.toThrow(/may have been|unknown/);
  vi.restoreAllMocks();
  expect(await t.rows()).toEqual([[1]]);
});

test("a disk without hard links refuses a commit by name, and takes plain files", async () => {
  const [t, path] = [await newTable("id int"), `${temporaryFolder()}/out`];
  const before = listing(t.path);
  vi.spyOn(fs.promises, "link").mockRejectedValue(fault("EPERM"));
  await expect(t.append([[1]])).rejects.toThrow(/1\.json: EPERM.*needs hard links/);
  expect(listing(t.path)).toEqual(before);
  await t.spark.range(1).write.mode("overwrite").parquet(path);
  expect(await sortedRows(t.spark.read.parquet(path))).toEqual([[0]]);
});

test.each(["csv", "json"])("a %s file that grows too large is named, with the cause", async (format) => {
  const folder = temporaryFolder();
  vi.spyOn(fs.promises, "appendFile").mockRejectedValue(fault("EFBIG"));
  const write = newSession().range(1).write.format(format).mode("append").save(folder);
  await expect(write).rejects.toThrow(new RegExp(`STORAGE_ERROR. Cannot write ${folder}/.*EFBIG`));
  expect(listing(folder)).toEqual([]);
});
