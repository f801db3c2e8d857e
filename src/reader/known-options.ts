// Every option by its format and use. A misspelt one would widen a write or read other rows, so it is refused.
import { IllegalArgumentException, showValue, warn } from "../errors/index.js";
import { FILE_OPTIONS } from "../files/formats.js";
import { misremembered, nearMiss } from "../settings/near-miss.js";
import { isStorageOption } from "../storage/index.js";

export type OptionUse = "read" | "write" | "readStream" | "writeStream";

function names(text: string): string[] {
  return text.trim().split(/\s+/);
}

const DELTA_READ = names(`versionAsOf timestampAsOf readChangeFeed readChangeData
  startingVersion startingTimestamp endingVersion endingTimestamp`);
const DELTA_WRITE =
  names(`mergeSchema overwriteSchema replaceWhere replaceOn replaceUsing partitionOverwriteMode
  useNullIntolerantEqualityWithDPO dataChange txnAppId txnVersion userMetadata maxRecordsPerFile compression`);
const RATES = names("maxFilesPerTrigger maxBytesPerTrigger");
const DELTA_STREAM = names(`skipChangeCommits ignoreChanges ignoreDeletes ignoreFileDeletion excludeRegex
  failOnDataLoss schemaTrackingLocation`);
const FILE_STREAM = names("latestFirst cleanSource fileNameOnly rescuedDataColumn");
const CLOUD_FILES = names(`format schemaLocation schemaHints schemaEvolutionMode inferColumnTypes
  includeExistingFiles allowOverwrites useNotifications`);
const QUERY = names("checkpointLocation queryName");

/** Jobs pass these to every format, or to tune a cluster. Where they are not followed, they change no answer. */
const HARMLESS = names(`path header inferSchema mergeSchema overwriteSchema optimizeWrite autoCompact
  maxFileAge maxCachedFiles discardCachedInputRatio`);

/** What other tools call an option. */
const OTHER_NAMES: ReadonlyMap<string, string> = new Map([
  ["where", "replaceWhere"],
  ["predicate", "replaceWhere"],
  ["replacecondition", "replaceWhere"],
  ["overwritewhere", "replaceWhere"],
  ["overwritefilter", "replaceWhere"],
  ["partitionfilter", "replaceWhere"],
  ["partitionfilters", "replaceWhere"],
  ["filter", "replaceWhere"],
  ["condition", "replaceWhere"],
  ["dynamicoverwrite", "partitionOverwriteMode"],
  ["dynamicpartition", "partitionOverwriteMode"],
  ["dynamicpartitionoverwrite", "partitionOverwriteMode"],
  ["replacepartitions", "partitionOverwriteMode"],
  ["version", "versionAsOf"],
  ["timestamp", "timestampAsOf"],
  ["checkpoint", "checkpointLocation"],
  ["checkpointdir", "checkpointLocation"],
  ["checkpointpath", "checkpointLocation"],
]);

function optionsOf(format: string, use: OptionUse): readonly string[] | undefined {
  if (use === "writeStream") {
    if (format === "console") return [...QUERY, "numRows", "truncate"];
    return format === "delta" ? [...QUERY, ...DELTA_WRITE] : QUERY;
  }
  if (format === "delta") {
    if (use === "write") return DELTA_WRITE;
    return use === "read" ? DELTA_READ : [...DELTA_READ, ...RATES, ...DELTA_STREAM];
  }
  if (format === "cloudfiles") {
    const own = [...CLOUD_FILES, ...RATES, ...FILE_STREAM, ...[...FILE_OPTIONS.values()].flat()];
    return [...own, ...own.map((name) => `cloudFiles.${name}`)];
  }
  const own = FILE_OPTIONS.get(format);
  return own && use === "readStream" ? [...own, ...RATES, ...FILE_STREAM, ...CLOUD_FILES] : own;
}

/** The option that `key` was meant to be. A setting's key, given as an option, ends in the option's name. */
function meantBy(key: string, known: readonly string[]): string | undefined {
  const other = OTHER_NAMES.get(key.toLowerCase().replace(/[_-]/g, ""));
  const isPrefixed = key.includes(".");
  const last = key.slice(key.lastIndexOf(".") + 1).toLowerCase();
  const ofSeveralWords = known.filter((name) => /[A-Z]/.test(name) && !name.includes("."));
  return (
    known.find((name) => name === other) ??
    nearMiss(key, known) ??
    (isPrefixed
      ? ofSeveralWords.find((name) => name.toLowerCase() === last)
      : misremembered(key, ofSeveralWords))
  );
}

/**
 * Refuses a near miss of an option, and warns of a wholly foreign one, which ported jobs carry.
 * Without a format, the options of every format count. A format that only a server knows has options of its own.
 */
export function checkOptionNames(keys: Iterable<string>, use: OptionUse, format: string | undefined): void {
  const formats = format === undefined ? ["delta", ...FILE_OPTIONS.keys()] : [format];
  const lists = formats.map((name) => optionsOf(name, use));
  if (lists.includes(undefined)) return;
  const known = [...new Set(lists.flatMap((list) => list!))];
  const accepted = new Set([...known, ...HARMLESS].map((name) => name.toLowerCase()));
  // Files refuse Delta's options by name, so a misspelling of one must not pass there either.
  const others = optionsOf("delta", use)!;
  for (const key of keys) {
    if (accepted.has(key.toLowerCase()) || isStorageOption(key)) continue;
    const isOther = others.some((name) => name.toLowerCase() === key.toLowerCase());
    const meant = isOther ? undefined : meantBy(key, [...known, ...others]);
    if (meant)
      throw new IllegalArgumentException(
        "UNKNOWN_OPTION",
        `There is no option ${showValue(key)}. Did you mean ${meant}?`,
        { parameters: { option: key, proposal: meant } },
      );
    const isTableProperty = use.startsWith("write") && /^delta\./i.test(key);
    if (!isTableProperty)
      warn(
        "UNKNOWN_OPTION",
        `${use} has no option ${showValue(key)}${format ? ` for ${format}` : ""}, so it is ignored.`,
      );
  }
}
