// No commit is lost or doubled, whoever else writes and whatever the network does.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { inspect, promisify } from "node:util";
import { DeltaTable, functions as F } from "lakeframe";
import { expect, test } from "vitest";
import { condition, newSession, sortedRows } from "../../tests/support/session.js";
import { installPeers, startDeltaRs } from "./delta-rs.js";
import { type Fault, isCommit, startProxy } from "./proxy.js";
import { ACCESS_KEY, ENDPOINT, newBucket, rows, s3Settings, SECRET_KEY, watchedSession } from "./support.js";

const append = (spark, path, id) =>
  spark
    .range(id, id + 1)
    .write.format("delta")
    .mode("append")
    .save(path);

async function versionsAndIds(path) {
  const table = await DeltaTable.forPath(newSession(s3Settings()), path);
  return { versions: await (await table.history()).count(), ids: (await sortedRows(table.toDF())).flat() };
}

test("racing processes and delta-rs lose nothing, while a proxy drops replies and answers 503", async () => {
  installPeers();
  const path = `${(await newBucket()).root}/t`;
  const spark = newSession(s3Settings());
  await spark
    .createDataFrame([["merges", 0]], "key string, count long")
    .write.format("delta")
    .save(path);
  const proxy = await startProxy();
  const faults: Fault[] = ["drop reply", { refuse: 503 }, "503 after", "drop request"];
  const deltaRs = startDeltaRs(path);
  const acknowledged = [deltaRs.append()];
  await acknowledged[0];
  let commits = 0;
  proxy.fault = async (request) => {
    if (isCommit(request) && ++commits % 3 === 0 && acknowledged.length < 9) {
      // The commit waits here while delta-rs makes one, so the two certainly want the same versions.
      await acknowledged[acknowledged.push(deltaRs.append()) - 1];
    }
    const isSpoilt = isCommit(request) ? commits % 2 === 0 : proxy.seen.length % 23 === 0;
    return isSpoilt ? faults[proxy.faults % faults.length] : undefined;
  };
  const [writers, rounds] = [4, 3];
  const printed = await Promise.all(
    Array.from({ length: writers }, async (_, writer) => {
      const args = ["tests/faults/writer-process.mjs", path, `${writer}`, `${rounds}`];
      const env = { ...process.env, AWS_ENDPOINT_URL: proxy.endpoint };
      return (await promisify(execFile)(process.execPath, args, { env })).stdout.trim().split("\n");
    }),
  );
  const keys = [...(await Promise.all(acknowledged)), ...printed.flat(), "merges"].sort();
  expect(keys).toHaveLength(9 + 2 * writers * rounds + 1);
  const table = await DeltaTable.forPath(spark, path);
  expect((await rows(table.toDF().select("key"))).flat().sort()).toEqual(keys);
  expect(await rows(table.toDF().filter("key = 'merges'").select("count"))).toEqual([[writers * rounds]]);
  expect(await (await table.history()).count()).toBe(keys.length);
  expect((await deltaRs.keys()).sort()).toEqual(keys);
  expect(proxy.faults).toBeGreaterThan(20);
});

test.each<[Fault, number]>([
  ["drop reply", 1],
  ["503 after", 1],
  ["drop request", 2],
  ["deliver late", 2],
  [{ refuse: 503 }, 2],
  [{ refuse: 409, code: "ConditionalRequestConflict" }, 2],
])("a commit and a catalog change are made once after %j", async (fault, puts) => {
  const { root } = await newBucket();
  const { spark, proxy } = await watchedSession({ "spark.sql.warehouse.dir": root });
  const spoilt = new Set();
  proxy.fault = ({ method, path }) =>
    method === "PUT" && path.endsWith(".json") && !spoilt.has(path) && spoilt.add(path) ? fault : undefined;
  await spark.sql("CREATE SCHEMA s");
  await append(spark, `${root}/t`, 0);
  await append(spark, `${root}/t`, 1);
  expect(await versionsAndIds(`${root}/t`)).toEqual({ versions: 2, ids: [0, 1] });
  expect(proxy.seen.filter(isCommit).map(({ headers }) => headers["if-none-match"])).toEqual(
    Array(2 * puts).fill("*"),
  );
});

test.each<Fault | undefined>([undefined, "drop reply"])(
  "a version that another writer took is not taken for ours (%s)",
  async (fault) => {
    const path = `${(await newBucket()).root}/t`;
    const { spark, proxy } = await watchedSession();
    await append(spark, path, 0);
    proxy.fault = async (request) => {
      if (!isCommit(request) || !request.path.endsWith("1.json")) return undefined;
      await append(newSession(s3Settings()), path, 1);
      return fault;
    };
    await append(spark, path, 2);
    expect(await versionsAndIds(path)).toEqual({ versions: 3, ids: [0, 1, 2] });
  },
);

test("where the store stays away after a commit, the error says that it may exist, and its files are kept", async () => {
  const path = `${(await newBucket()).root}/t`;
  const { spark, proxy } = await watchedSession({ "spark.hadoop.fs.s3a.retry.limit": "2" });
  await append(spark, path, 0);
  proxy.fault = (request) =>
    isCommit(request) ? "drop reply" : proxy.faults > 0 ? { refuse: 503 } : undefined;
  await expect(append(spark, path, 1)).rejects.toEqual(condition("COMMIT_OUTCOME_UNKNOWN"));
  expect(await versionsAndIds(path)).toEqual({ versions: 2, ids: [0, 1] });
});

test.each<Fault>(["412 as 200", { refuse: 501, code: "NotImplemented" }])(
  "a store that meets a condition with %j is only read",
  async (fault) => {
    const bucket = await newBucket();
    const path = `${bucket.root}/t`;
    await append(newSession(s3Settings()), path, 0);
    const before = await bucket.keys();
    const { spark, proxy } = await watchedSession();
    proxy.fault = ({ headers }) => (headers["if-none-match"] ? fault : undefined);
    await expect(append(spark, path, 1)).rejects.toThrow(
      `${bucket.name} at ${proxy.endpoint}, whose store does not honour If-None-Match`,
    );
    expect(await bucket.keys()).toEqual(before);
    expect(await rows(spark.read.load(path))).toEqual([[0]]);
  },
);

test("a large file goes up in parts, each retried, and a failed upload is aborted", async () => {
  const bucket = await newBucket();
  const path = `${bucket.root}/t`;
  const { spark, proxy } = await watchedSession({ "spark.hadoop.fs.s3a.multipart.size": "5m" });
  const data = spark.range(100_000).select(F.sha2(F.col("id").cast("string"), 512).alias("text"));
  const spoilt = new Set();
  proxy.fault = ({ query }) => {
    const key = String(query.get("partNumber"));
    return query.has("uploadId") && !spoilt.has(key) && spoilt.add(key) ? "drop reply" : undefined;
  };
  await data.write.format("delta").save(path);
  expect([...spoilt].sort()).toEqual(["1", "2", "3", "null"]);
  const checksum = (frame) => rows(frame.agg(F.sum(F.hash("text"))));
  expect(await checksum(await spark.read.load(path))).toEqual(await checksum(data));

  const before = await bucket.keys();
  proxy.fault = ({ query }) =>
    query.get("partNumber") === "2" ? { refuse: 403, code: "AccessDenied" } : undefined;
  await expect(data.write.mode("overwrite").save(path)).rejects.toEqual(condition("STORAGE_ERROR"));
  expect(await bucket.keys()).toEqual(before);
  expect((await bucket.s3.listMultipartUploads({ Bucket: bucket.name })).Uploads ?? []).toEqual([]);
});

test("a bucket with Object Lock takes a table", async () => {
  const { s3 } = await newBucket();
  const Bucket = `locked-${randomUUID()}`;
  await s3.createBucket({ Bucket, ObjectLockEnabledForBucket: true });
  const Rule = { DefaultRetention: { Mode: "GOVERNANCE", Days: 1 } } as const;
  await s3.putObjectLockConfiguration({
    Bucket,
    ObjectLockConfiguration: { ObjectLockEnabled: "Enabled", Rule },
  });
  for (const id of [0, 1]) await append(newSession(s3Settings()), `s3://${Bucket}/t`, id);
  expect(await versionsAndIds(`s3://${Bucket}/t`)).toEqual({ versions: 2, ids: [0, 1] });
});

test("no secret is in an error, in SET or in what is stored", async () => {
  const bucket = await newBucket();
  const path = `${bucket.root}/t`;
  const { spark, proxy } = await watchedSession({ "spark.sql.warehouse.dir": bucket.root });
  const secrets = new RegExp(`${ACCESS_KEY}|${SECRET_KEY}`);
  const refusal = async (work) => {
    const error = await work.then(
      () => expect.unreachable(),
      (thrown) => thrown,
    );
    expect(inspect(error, { depth: 20, showHidden: true })).not.toMatch(secrets);
    return error.message;
  };
  const options = {
    "fs.s3a.endpoint": ENDPOINT,
    "fs.s3a.access.key": ACCESS_KEY,
    "fs.s3a.secret.key": SECRET_KEY,
  };
  const stranger = newSession({ ...s3Settings(), "spark.hadoop.fs.s3a.secret.key": "wrong" });
  await stranger.range(1).write.format("delta").options(options).save(path);
  expect(await rows(stranger.read.options(options).load(path))).toEqual([[0]]);
  expect(await refusal(stranger.read.load(path))).toContain("SignatureDoesNotMatch");
  expect(await refusal(spark.range(1).write.format("csv").options(options).saveAsTable("c"))).toContain(
    "on the session",
  );
  expect(await refusal(spark.read.load(`s3a://${ACCESS_KEY}:${SECRET_KEY}@${bucket.name}/t`))).toContain(
    "bucket's name alone",
  );
  expect(await refusal(spark.read.load(`${bucket.root}-not/t`))).toContain("NoSuchBucket");
  await spark.range(1).write.saveAsTable("named");
  expect(String(await rows(spark.sql("SET")))).not.toMatch(secrets);
  proxy.fault = () => ({
    refuse: 403,
    code: "AccessDenied",
    message: `${ACCESS_KEY} may not use ${SECRET_KEY}`,
  });
  expect(await refusal(spark.read.load(path))).toContain("AccessDenied");
  for (const key of await bucket.keys()) expect(String(await bucket.get(key))).not.toMatch(secrets);
});

test("a public folder is read without keys, where nothing beside it may be listed", async () => {
  const bucket = await newBucket();
  await append(newSession(s3Settings()), `${bucket.root}/open/t`, 7);
  const allow = { Effect: "Allow", Principal: "*" };
  const Statement = [
    { ...allow, Action: "s3:GetObject", Resource: `arn:aws:s3:::${bucket.name}/open/t/*` },
    {
      ...allow,
      Action: "s3:ListBucket",
      Resource: `arn:aws:s3:::${bucket.name}`,
      Condition: { StringLike: { "s3:prefix": "open/t/*" } },
    },
  ];
  await bucket.s3.putBucketPolicy({
    Bucket: bucket.name,
    Policy: JSON.stringify({ Version: "2012-10-17", Statement }),
  });
  const proxy = await startProxy();
  const spark = newSession({
    [`spark.hadoop.fs.s3a.bucket.${bucket.name}.endpoint`]: proxy.endpoint,
    "spark.hadoop.fs.s3a.aws.credentials.provider":
      "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider",
  });
  expect(await rows(spark.read.load(`${bucket.root}/open/t`))).toEqual([[7]]);
  expect(new Set(proxy.seen.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
  await expect(spark.range(1).write.parquet(`${bucket.root}/open/u`)).rejects.toThrow("AccessDenied");
  await expect(append(spark, `${bucket.root}/open/t`, 8)).rejects.toThrow("AccessDenied");
});
