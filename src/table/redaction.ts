// Spark's redaction of the settings, properties and options that a command shows.
import { REDACTED } from "../errors/index.js";
import type { Settings } from "../settings/settings.js";

export type Entries = readonly (readonly [key: string, value: string])[];

const PATTERNS = ["spark.redaction.regex", "spark.sql.redaction.options.regex"] as const;

/** Hides each value that looks secret, or whose key does. */
export function redacted(entries: Entries, settings: Settings): Entries {
  const patterns = PATTERNS.map((setting) => settings.value(setting));
  return entries.map(([key, value]) => [
    key,
    patterns.some((pattern) => pattern.test(key) || pattern.test(value)) ? REDACTED : value,
  ]);
}
