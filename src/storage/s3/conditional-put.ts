// Creating an object only if it is absent, on which every commit rests.
import { randomUUID } from "node:crypto";
import { notSupported, PySparkException, SparkException } from "../../errors/index.js";
import { type Address, addressOf } from "./address.js";
import type { Client } from "./client.js";
import { isMissingObject, isTransient, mayHaveTakenEffect, statusOf } from "./errors.js";
import type { S3 } from "./sdk.js";

/** Metadata that tells whose request made an object. Two writers may put the same bytes. */
export const WRITER_KEY = "lakeframe-writer";
const PRECONDITION_FAILED = 412;
const NOT_IMPLEMENTED = 501;

/** Undefined where there is no object. */
export async function isWrittenBy(s3: S3, address: Address, writer: string): Promise<boolean | undefined> {
  try {
    return (await s3.headObject(address)).Metadata?.[WRITER_KEY] === writer;
  } catch (error) {
    if (isMissingObject(error)) return undefined;
    throw error;
  }
}

export async function putIfAbsent(client: Client, path: string, Body: Uint8Array): Promise<boolean> {
  const writer = randomUUID();
  let inDoubt = false;
  try {
    return await client.request("write", path, async (s3, address) => {
      const landed = inDoubt ? await isWrittenBy(s3, address, writer) : undefined;
      if (landed !== undefined) return landed;
      try {
        await s3.putObject({ ...address, Body, IfNoneMatch: "*", Metadata: { [WRITER_KEY]: writer } });
        return true;
      } catch (error) {
        const isTaken = statusOf(error) === PRECONDITION_FAILED;
        inDoubt ||= isTaken || mayHaveTakenEffect(error);
        if (!inDoubt || isTransient(error)) throw error;
        // An earlier attempt may have arrived late, or a gateway may have sent this one twice or spoilt its reply.
        const isOurs = await isWrittenBy(s3, address, writer);
        if (isOurs === undefined && !isTaken) throw error;
        return isOurs ?? false;
      }
    });
  } catch (error) {
    if (!inDoubt || !(error instanceof PySparkException)) throw error;
    const doubt = "It may have been written all the same: look before running the operation again.";
    throw new SparkException(error.condition, `${error.message.replace(/^\S+ /, "")} ${doubt}`, {
      parameters: error.parameters,
    });
  }
}

/** Puts one hidden object twice, and sees whether the store refuses the second. */
export async function honoursConditions(client: Client, folder: string): Promise<boolean> {
  const probe = `${folder}/.${randomUUID()}.tmp`;
  const put = (): Promise<number | undefined> =>
    client.request("write to", folder, async (s3) => {
      try {
        await s3.putObject({ ...addressOf(probe), Body: new Uint8Array(), IfNoneMatch: "*" });
        return undefined;
      } catch (error) {
        if (statusOf(error) === PRECONDITION_FAILED || statusOf(error) === NOT_IMPLEMENTED)
          return statusOf(error);
        throw error;
      }
    });
  const refusal = (await put()) ?? (await put());
  // Keys that may not delete can still append. VACUUM removes what stays behind.
  await client.request("delete", probe, (s3, address) => s3.deleteObject(address)).catch(() => undefined);
  return refusal === PRECONDITION_FAILED;
}

export function conditionsIgnored(bucket: string, endpoint: string | undefined): PySparkException {
  return notSupported(
    `Writing to the bucket ${bucket}${endpoint ? ` at ${endpoint}` : ""}, whose store does not honour If-None-Match,`,
    "Two writers could overwrite each other's commit there. Upgrade the store; reading works as it is.",
  );
}
