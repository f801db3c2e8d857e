// The ways in which people write numbers and dates, each turned into the text that Spark reads.
import type { Options } from "../../settings/options.js";
import { type DataType, isDatetime, isIntegral, isNumeric } from "../../types/index.js";
import type { Cell } from "../../records/csv/index.js";
import { dateParser } from "../../values/date-pattern.js";
import { formatLocalTime } from "../../values/index.js";
import { numberMarks, patternOption } from "../../records/common/index.js";
import { optionCall } from "../notices.js";
import type { CsvLayout } from "./records.js";

export interface Spelling {
  /** Continues "The file has". */
  readonly description: string;
  /** The option that chooses it, for a column of this type. */
  readonly option?: (type: DataType) => string;
  /** What to do where there is no such option. */
  readonly advice?: string;
  /** It leaves the century or the epoch open, so it is never taken without being asked for. */
  readonly unsure?: boolean;
  /** Set for numbers. */
  readonly decimalMark?: string;
  /** Undefined where the text is not spelt this way. */
  readonly plain: (text: string) => string | undefined;
}

const SPACES = String.raw` \u00a0\u202f'\u2019`;
/** An IP address, which would pass for a number with points between thousands. */
const ADDRESS = /^(?:[12]?\d?\d\.){3}[12]\d\d$/;

export const POINT_OR_THOUSANDS = String.raw`[+-]?[1-9]\d{0,2}\.\d{3}(?![\deE])`;
const STARTS_WITH_POINT_OR_THOUSANDS = new RegExp(String.raw`^\s*${POINT_OR_THOUSANDS}`);

export function isPointOrThousands(text: string): boolean {
  return STARTS_WITH_POINT_OR_THOUSANDS.test(text);
}

interface NumberColumn {
  /** A schema says that it holds numbers. */
  readonly declared: boolean;
  readonly isIntegral?: boolean;
  /** The file's separator is a comma, so its points are likely to be decimal ones. */
  readonly amidCommas?: boolean;
}

/** From the signs of accountants and typesetters. In a column that may be text, (7) and 7- are no numbers. */
function withPlainSign(source: string, { declared }: NumberColumn): string {
  const text = declared ? source.trim() : source;
  const negated = /^\((.+)\)$|^(.+)-$/.exec(text);
  const unsigned = negated?.[1] ?? negated?.[2];
  if (unsigned !== undefined && (declared || /[.,]\d/.test(unsigned))) return `-${unsigned}`;
  return text.replace(/^\u2212/, "-");
}

function numberSpelling(decimal: "." | ",", column: NumberColumn): Spelling {
  const group = decimal === "." ? "," : ".";
  // Bare digits; groups of three, with one mark throughout; or Indian groups, such as 12,34,567.
  const whole = String.raw`\d+|(?=\.\d)|[1-9]\d{0,2}([${group}${SPACES}])\d{3}(?:\3\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}`;
  const pattern = new RegExp(String.raw`^([+-]?)(${whole})(?:[${decimal}](\d+))?([eE][+-]?\d+)?$`);
  return {
    description: decimal === "." ? "thousands separators" : "decimal commas or points between thousands",
    decimalMark: decimal,
    option: () => optionCall("locale", decimal === "." ? "en-US" : "de-DE"),
    plain(text) {
      const [, sign, digits, , fraction, exponent = ""] = pattern.exec(withPlainSign(text, column)) ?? [];
      if (digits === undefined || digits.includes(decimal) || ADDRESS.test(text)) return undefined;
      const number = sign + digits.replace(/\D/g, "");
      if (fraction === undefined) return number + exponent;
      if (!column.isIntegral) return `${number}.${fraction}${exponent}`;
      // In a column of integers 1,000 is a thousand, but 1.000 has two readings, and amid commas so has 1.250.
      if (/^0+$/.test(fraction))
        return decimal === "," && fraction.length === 3 ? undefined : number + exponent;
      return decimal === "." && column.amidCommas && isPointOrThousands(text) ? text : undefined;
    },
  };
}

/** Reads as the spelling with a decimal point does, where no locale would help Spark. */
function signSpelling(point: Spelling): Spelling {
  return {
    description: "numbers such as (7.5), \u22127.5, or 3.0 for 3",
    advice: "the column read as a string, and converted",
    decimalMark: ".",
    plain: (text) =>
      /\d[^\d.eE+-]\d/.test(text) || isPointOrThousands(text) ? undefined : point.plain(text),
  };
}

function numberSpellings(options: Options, column: NumberColumn): Spelling[] {
  const locale = options.get("locale");
  const marks = ([".", ","] as const).filter(
    (mark) => locale === undefined || numberMarks(locale).decimal === mark,
  );
  return marks.map((mark) => numberSpelling(mark, column));
}

function withSigns(spellings: readonly Spelling[]): Spelling[] {
  return spellings.flatMap((spelling) =>
    spelling.decimalMark === "." ? [signSpelling(spelling), spelling] : spelling,
  );
}

/** The mark of the columns that can be numbers with one mark only, if they agree. It decides those that allow both. */
export function decimalMarkOf(rows: readonly (readonly Cell[])[], options: Options): string | undefined {
  const locale = options.get("locale");
  if (locale !== undefined) return numberMarks(locale).decimal;
  const spellings = numberSpellings(options, { declared: false });
  const marks = (rows[0] ?? []).flatMap((_, column) => {
    const fitting = spellings.filter(({ plain }) =>
      rows.every((cells) => !cells[column] || plain(cells[column]) !== undefined),
    );
    return fitting.length === 1 ? [fitting[0].decimalMark] : [];
  });
  return new Set(marks).size === 1 ? marks[0] : undefined;
}

const DATE_PATTERNS = [
  ...["/", ".", "-"].flatMap((mark) =>
    ["d/M/yyyy", "M/d/yyyy", "d/M/yy", "M/d/yy"].map((order) => order.replaceAll("/", mark)),
  ),
  ...["MMM", "MMMM"].flatMap((month) => [
    `d ${month} yyyy`,
    `d-${month}-yyyy`,
    `${month} d, yyyy`,
    `${month} d yyyy`,
  ]),
  "d-MMM-yy",
  "yyyy/M/d",
  "yyyy.M.d",
  "yyyyMMdd",
];
const TIME_PATTERNS = ["", "[ H:mm[:ss][.SSSSSS]]", "[ h:mm[:ss] a]"];

function dateSpelling(pattern: string): Spelling {
  const parser = dateParser(pattern);
  return {
    description: `dates of the pattern ${pattern}`,
    option: (type) => optionCall(patternOption(type), pattern),
    unsure: !pattern.includes("yyyy"),
    plain(text) {
      const local = parser.timestampNtz(text, false);
      const plain = local === undefined ? undefined : formatLocalTime(local);
      return text.includes(":") ? plain : plain?.split(" ")[0];
    },
  };
}

const DAY_NUMBERS: Spelling = {
  description: "day numbers",
  advice:
    "If these are Excel's day numbers, read the column as a number n, and take date_add(DATE'1899-12-30', n)",
  unsure: true,
  plain: (text) => (/^\d{5}([.,]\d+)?$/.test(text) ? `day ${text}` : undefined),
};

let dateSpellings: readonly Spelling[] | undefined;

function allDateSpellings(): readonly Spelling[] {
  return (dateSpellings ??= TIME_PATTERNS.flatMap((time) =>
    DATE_PATTERNS.map((date) => dateSpelling(date + time)),
  ));
}

/** Those that a column of the type may have; for a string, those that would give it another type. */
export function spellingsFor(
  type: DataType,
  options: Options,
  { dialect }: CsvLayout,
  declared: boolean,
): readonly Spelling[] {
  // Spark itself reads a decimal by the locale.
  if (type.kind === "decimal" && options.has("locale")) return [];
  const column = { declared, isIntegral: isIntegral(type), amidCommas: dialect.separator === "," };
  if (isNumeric(type)) return withSigns(numberSpellings(options, column));
  if (isDatetime(type)) return options.has(patternOption(type)) ? [] : [...allDateSpellings(), DAY_NUMBERS];
  if (type.kind !== "string") return [];
  const patternGiven = options.has("dateFormat") || options.has("timestampFormat");
  return [...withSigns(numberSpellings(options, column)), ...(patternGiven ? [] : allDateSpellings())];
}
