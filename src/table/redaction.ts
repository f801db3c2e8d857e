// Spark's redaction of the settings, properties and options that a command shows.
import { REDACTED } from "../errors/index.js";
import { invalidSetting, type Settings } from "../settings/settings.js";

export type Entries = readonly (readonly [key: string, value: string])[];

const SECRETS = ["spark.redaction.regex", "(?i)secret|password|token|access[.]?key"] as const;
const OPTIONS = ["spark.sql.redaction.options.regex", "(?i)url"] as const;

function patternOf(settings: Settings, [key, fallback]: readonly [string, string]): RegExp {
  const text = settings.get(key) ?? fallback;
  try {
    return text.startsWith("(?i)") ? new RegExp(text.slice(4), "i") : new RegExp(text);
  } catch {
    throw invalidSetting(key, text, "a regular expression");
  }
}

/** Hides each value that looks secret, or whose key does. */
export function redacted(entries: Entries, settings: Settings): Entries {
  const patterns = [SECRETS, OPTIONS].map((setting) => patternOf(settings, setting));
  return entries.map(([key, value]) => [
    key,
    patterns.some((pattern) => pattern.test(key) || pattern.test(value)) ? REDACTED : value,
  ]);
}
