// `s3://bucket/key` and `s3a://bucket/key`. As in Hadoop, a key is plain text and is not percent-decoded.
import path from "node:path";
import { IllegalArgumentException, notSupported, showValue } from "../../errors/index.js";

export interface Address {
  readonly Bucket: string;
  /** Empty for the bucket itself. */
  readonly Key: string;
}

const ADDRESS = /^(s3a?):\/\/([^/]*)\/?(.*)$/is;
const SIGNED_QUERY = /[?&](X-Amz-(Signature|Credential|Security-Token)|AWSAccessKeyId)=/i;

function invalid(message: string): IllegalArgumentException {
  return new IllegalArgumentException("INVALID_LOCATION", message);
}

/** The one spelling of what a user wrote: no doubled or final slash, and no `.` or `..`. */
export function normalized(text: string): string {
  const [, scheme, bucket = "", key] = ADDRESS.exec(text) ?? [];
  // The text is not shown, since it may hold a secret key.
  if (/[:@]/.test(bucket) || (bucket === "" && text.includes("@")) || SIGNED_QUERY.test(text))
    throw invalid(
      "An S3 address starts with a bucket's name alone, and is not signed. Give keys and an endpoint by the spark.hadoop.fs.s3a settings.",
    );
  if (!/^[a-z\d][\w.-]*$/i.test(bucket))
    throw invalid(`${showValue(text)} names no bucket. Write it as s3://bucket/folder.`);
  return `${scheme.toLowerCase()}://${bucket}${path.posix.resolve("/", key)}`.replace(/\/$/, "");
}

export function addressOf(file: string): Address {
  const match = ADDRESS.exec(file);
  if (!match) throw notSupported(`Reading ${file}, which is not on S3 as its table is,`);
  return { Bucket: match[2], Key: match[3] };
}
