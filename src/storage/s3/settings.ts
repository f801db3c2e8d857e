// Hadoop's `fs.s3a.*` keys, as they hold for one bucket. Each is followed, is known only to tune Hadoop, or is refused.
import { escapeControls, IllegalArgumentException, nearestNames, notSupported } from "../../errors/index.js";

const FOLLOWED = [
  "access.key",
  "acl.default",
  "aws.credentials.provider",
  "connection.ssl.enabled",
  "connection.timeout",
  "create.storage.class",
  "cross.region.access.enabled",
  "endpoint",
  "endpoint.fips",
  "endpoint.region",
  "multiobjectdelete.enable",
  "multipart.size",
  "path.style.access",
  "requester.pays.enabled",
  "retry.interval",
  "retry.limit",
  "secret.key",
  "session.token",
] as const;

type Name = (typeof FOLLOWED)[number];

/** These, and the keys below them, change neither where data goes, nor who can read it, nor how it is protected. */
const TUNING = `
  analytics attempts audit authoritative block bucket.probe buffer bulk change.detection checksum classloader committer
  connection create.conditional create.performance directory downgrade etag executor experimental fast impl input list max
  metadatastore metrics multipart optimized paging performance prefetch readahead rename retry s3guard select socket
  ssl.channel thread threads user.agent vectored`
  .trim()
  .split(/\s+/);

const NEXT_STEPS: readonly (readonly [RegExp, string])[] = [
  [/encryption/i, "Set the bucket's default encryption instead."],
  [/role/i, "Name the role in an AWS profile, and choose that with AWS_PROFILE."],
  [/^proxy\./i, "Requests go straight to the endpoint. Unset it if they may."],
  [/^accesspoint\./i, "Write the access point's alias in place of the bucket's name."],
];

/** How EMR and Hadoop's older file systems spell what `fs.s3a.` keys say. */
const OTHER_SPELLING = /^fs\.s3n?\..*(acl|encryption|kms|key|credentials|endpoint|requester|proxy)/i;
const MILLISECONDS: Readonly<Record<string, number>> = { "": 1, ms: 1, s: 1000, m: 60_000 };

function isKnown(name: string): boolean {
  return FOLLOWED.some((it) => it === name) || TUNING.some((it) => `${name}.`.startsWith(`${it}.`));
}

/** A bucket's name may hold dots, so what follows this bucket's may be the rest of another's. */
function isOfLongerBucket(name: string): boolean {
  const parts = name.split(".");
  return !name.endsWith("factory.impl") && parts.some((_, at) => isKnown(parts.slice(at).join(".")));
}

function isOff(value: string): boolean {
  return /^(false)?$/i.test(value);
}

function refused(key: string, nextStep: string): Error {
  return notSupported(`The setting ${escapeControls(key)}`, nextStep);
}

/** The value is not shown: a secret may have been put under the wrong key. */
export function invalid(name: Name, expected: string): IllegalArgumentException {
  return new IllegalArgumentException(
    "INVALID_CONF_VALUE.TYPE_MISMATCH",
    `The setting spark.hadoop.fs.s3a.${name} must be ${expected}.`,
  );
}

export class S3aSettings {
  readonly #values = new Map<string, string>();

  /** Of two `entries` with one key the later wins, but a bucket's own key wins over any other, even if it is empty. */
  constructor(bucket: string, entries: Iterable<readonly [key: string, value: string]>) {
    const own = new Map<string, string>();
    const ownPrefix = `bucket.${bucket.toLowerCase()}.`;
    for (const [given, text] of entries) {
      const [key, value] = [given.replace(/^spark\.hadoop\./i, ""), text.trim()];
      if (OTHER_SPELLING.test(key) && !isOff(value))
        throw refused(given, "Use the fs.s3a. settings instead.");
      const name = /^fs\.s3a\.(.*)/is.exec(key)?.[1].toLowerCase();
      if (name?.startsWith(ownPrefix)) own.set(name.slice(ownPrefix.length), value);
      else if (name && !name.startsWith("bucket.")) this.#values.set(name, value);
    }
    for (const [name, value] of own) this.#values.set(name, value);
    for (const [name, value] of this.#values) {
      if (isKnown(name) || isOff(value)) continue;
      const nextStep = NEXT_STEPS.find(([pattern]) => pattern.test(name))?.[1];
      if (!nextStep && own.has(name) && isOfLongerBucket(name)) continue;
      const nearest = `Unset it, or check its spelling: the nearest is ${nearestNames(name, FOLLOWED, 1)[0]}.`;
      throw refused(`spark.hadoop.fs.s3a.${own.has(name) ? ownPrefix : ""}${name}`, nextStep ?? nearest);
    }
  }

  text(name: Name): string | undefined {
    return this.#values.get(name) || undefined;
  }

  flag(name: Name, fallback: boolean): boolean {
    const text = this.text(name)?.toLowerCase() ?? String(fallback);
    if (text !== "true" && text !== "false") throw invalid(name, "true or false");
    return text === "true";
  }

  /** One of `choices`, whatever its case and however its words are joined. */
  choice(name: Name, choices: readonly string[]): string | undefined {
    const letters = (text: string): string => text.replace(/[_-]/g, "").toLowerCase();
    const text = this.text(name);
    const chosen = text && choices.find((choice) => letters(choice) === letters(text));
    if (text && !chosen) throw invalid(name, `one of ${choices.join(", ")}`);
    return chosen;
  }

  count(name: Name, fallback: number): number {
    const text = this.text(name) ?? String(fallback);
    if (!/^\d+$/.test(text)) throw invalid(name, "a whole number");
    return Number(text);
  }

  milliseconds(name: Name, fallback: string): number {
    const match = /^(\d{1,9})\s*(ms|s|m|)$/.exec(this.text(name) ?? fallback);
    if (!match) throw invalid(name, 'a time such as "500ms" or "30s"');
    return Number(match[1]) * MILLISECONDS[match[2]];
  }
}
