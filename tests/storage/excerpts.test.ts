import fs from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, onTestFinished, test } from "vitest";
import { excerptOf, parseFooter } from "../../src/engine/excerpts/footer.js";
import { MAGIC } from "../../src/engine/parquet/footer.js";
import { decodeStruct, encodeStruct } from "../../src/engine/parquet/thrift.js";
import { temporaryFolder } from "../support/session.js";

/** A file of three row groups, whose column `few` has a dictionary and a Bloom filter. */
async function sample(compression = "snappy") {
  const folder = temporaryFolder();
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  onTestFinished(() => (connection.closeSync(), instance.closeSync()));
  await connection.run(`COPY (SELECT i AS id, (i % 7 * 2)::VARCHAR AS few, {a: i, b: [i]} AS nested FROM range(6144) t(i))
    TO '${folder}/whole.parquet' (ROW_GROUP_SIZE 2048, COMPRESSION ${compression})`);
  const bytes = fs.readFileSync(`${folder}/whole.parquet`);
  const dataEnd = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
  const stored = bytes.subarray(dataEnd, -8);
  function excerpt(selection) {
    const { chunks, footer, footerAt } = excerptOf(parseFooter(stored, dataEnd), selection);
    const copy = Buffer.concat([MAGIC, Buffer.alloc(footerAt - MAGIC.length), footer]);
    for (const { offset, length, to } of chunks) bytes.copy(copy, to, offset, offset + length);
    fs.writeFileSync(`${folder}/excerpt.parquet`, copy);
    return async (values, rest = "") =>
      (await connection.runAndReadAll(`SELECT ${values} FROM '${folder}/excerpt.parquet' ${rest}`)).getRows();
  }
  return { stored, dataEnd, excerpt };
}

test.each(["snappy", "uncompressed"])(
  "an excerpt gives what it holds, and fails on what it lacks (%s)",
  async (codec) => {
    const query = (await sample(codec)).excerpt({ groups: [0, 2], columns: [1] });
    const ids = Array.from({ length: 6144 }, (_, id) => id).filter((id) => id >> 11 !== 1);
    expect(await query("few")).toEqual(ids.map((id) => [`${(id % 7) * 2}`]));
    expect(await query("count(*)", "WHERE few = '4'")).toEqual([
      [BigInt(ids.filter((id) => id % 7 === 2).length)],
    ]);
    for (const column of ["id", "nested.a", "nested.b"])
      await expect(query(column)).rejects.toThrow("TProtocolException");
  },
);

test("a footer is written as it was read, and no damage to it throws", async () => {
  const { stored, dataEnd } = await sample();
  expect(encodeStruct(decodeStruct(stored))).toEqual(stored);
  for (let position = 0; position < stored.length; position += 3) {
    expect(parseFooter(stored.subarray(0, position), dataEnd)).toBeUndefined();
    const footer = parseFooter(Buffer.from(stored).fill(0xff, position, position + 1), dataEnd);
    for (const { offset, length } of footer?.groups.flatMap(({ chunks }) => chunks) ?? [])
      expect(offset + length).toBeLessThanOrEqual(dataEnd);
  }
});
