// Spark's redaction of the settings, properties and options that a command shows.
import { REDACTED } from "../errors/index.js";
import { invalidSetting, type Settings } from "../settings/settings.js";

export type Entries = readonly (readonly [key: string, value: string])[];

const PATTERNS = ["spark.redaction.regex", "spark.sql.redaction.options.regex"] as const;

function patternOf(settings: Settings, key: (typeof PATTERNS)[number]): RegExp {
  const text = settings.value(key);
  try {
    return text.startsWith("(?i)") ? new RegExp(text.slice(4), "i") : new RegExp(text);
  } catch {
    throw invalidSetting(key, text, "a regular expression");
  }
}

/** Hides each value that looks secret, or whose key does. */
export function redacted(entries: Entries, settings: Settings): Entries {
  const patterns = PATTERNS.map((setting) => patternOf(settings, setting));
  return entries.map(([key, value]) => [
    key,
    patterns.some((pattern) => pattern.test(key) || pattern.test(value)) ? REDACTED : value,
  ]);
}
