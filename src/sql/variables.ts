// Spark fills in `${name}` from the session's settings before it parses, inside string literals too.
import { notSupported } from "../errors/index.js";
import type { Settings } from "../settings/settings.js";

const REFERENCE = /\$\{(?:(\w+?):)?(\S+?)\}/g;
const SETTING_PREFIXES = [undefined, "spark", "sparkconf", "hivevar", "hiveconf"];

/** A setting that has no value gives nothing. */
export function substituteVariables(text: string, settings: Settings): string {
  if (!settings.value("spark.sql.variable.substitute")) return text;
  return text.replace(REFERENCE, (reference, prefix: string | undefined, name: string) => {
    if (prefix === "env" || prefix === "system")
      throw notSupported(`The variable ${reference}`, "Pass its value as a parameter.");
    return SETTING_PREFIXES.includes(prefix) ? (settings.get(name) ?? "") : reference;
  });
}
