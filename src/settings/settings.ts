import { IllegalArgumentException, showValue } from "../errors/index.js";
import { TimeZone } from "../values/index.js";
import { checkSetting, defaultOf } from "./check.js";
import { DECLARED, type SettingKey, type ValueOf } from "./declared.js";

/** The version of Spark whose answers lakeframe gives. */
export const SPARK_VERSION = "4.1.0";

export const WAREHOUSE = "spark.sql.warehouse.dir";
/** The address of the session's Spark Connect server, without its parameters. */
export const REMOTE = "spark.remote";

/** The settings on which the analyzer and a server must agree, whatever that server's defaults are. */
export const ANSWER_KEYS: readonly string[] = [
  "spark.sql.ansi.enabled",
  "spark.sql.caseSensitive",
  "spark.sql.session.timeZone",
  "spark.sql.timestampType",
  "spark.sql.legacy.timeParserPolicy",
  "spark.sql.legacy.interval.enabled",
];

export function invalidSetting(key: string, text: string, expected: string): IllegalArgumentException {
  return new IllegalArgumentException(
    "INVALID_CONF_VALUE.TYPE_MISMATCH",
    `The setting ${key} is ${showValue(text)}; it must be ${expected}.`,
  );
}

/** A session's settings at one moment. An expression keeps those under which it was analysed. */
export class Settings {
  readonly ansi: boolean;
  readonly caseSensitive: boolean;
  readonly zone: TimeZone;
  readonly longAsBigint: boolean;
  /** Whether a Spark Connect server runs the plans. */
  readonly remote: boolean;

  /** Only the settings in `unchecked` are judged: the others have been before. */
  constructor(
    readonly explicit: ReadonlyMap<string, string> = new Map(),
    unchecked: Iterable<readonly [string, string]> = explicit,
  ) {
    this.remote = explicit.has(REMOTE);
    for (const [key, text] of unchecked) checkSetting(key, text, this.remote);
    this.ansi = this.value("spark.sql.ansi.enabled");
    this.caseSensitive = this.value("spark.sql.caseSensitive");
    this.zone = TimeZone.of(this.value("spark.sql.session.timeZone"));
    this.longAsBigint = this.value("lakeframe.rows.long") === "bigint";
  }

  get(key: string): string | undefined {
    return this.explicit.get(key) ?? defaultOf(key);
  }

  value<Key extends SettingKey>(key: Key): ValueOf<Key> {
    const { parse, fallback } = DECLARED[key];
    const text = this.explicit.get(key) ?? fallback;
    return (text === undefined ? undefined : parse(text)) as ValueOf<Key>;
  }

  /** The catalog and schema in which short names are looked up. */
  get currentSchema(): readonly [catalog: string, schema: string] {
    return [
      this.value("lakeframe.currentCatalog") ?? this.value("spark.sql.defaultCatalog"),
      this.value("lakeframe.currentSchema") ?? this.value("spark.sql.catalog.spark_catalog.defaultDatabase"),
    ];
  }

  flag(key: string, fallback: boolean): boolean {
    return this.choice(key, fallback ? ["true", "false"] : ["false", "true"]) === "true";
  }

  integer(key: string, fallback: number): number {
    const text = this.get(key);
    if (text === undefined) return fallback;
    if (/^\s*[+-]?\d+\s*$/.test(text)) return Number(text);
    throw invalidSetting(key, text, "a whole number");
  }

  /** One of `choices`, in any case. The first is the default. */
  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    const text = this.get(key) ?? choices[0];
    const chosen = choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase());
    if (chosen) return chosen;
    throw invalidSetting(key, text, choices.join(" or "));
  }

  /** A copy with one setting changed; undefined unsets it. */
  with(key: string, value: string | undefined): Settings {
    const explicit = new Map(this.explicit);
    if (value === undefined) explicit.delete(key);
    else explicit.set(key, value);
    return new Settings(explicit, value === undefined ? [] : [[key, value]]);
  }

  /** What two names share exactly when they mean the same column. */
  nameKey(name: string): string {
    return this.caseSensitive ? name : name.toLowerCase();
  }

  sameName(a: string, b: string): boolean {
    return a === b || this.nameKey(a) === this.nameKey(b);
  }
}
