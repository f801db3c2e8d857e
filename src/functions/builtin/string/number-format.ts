// The formats of to_number and to_char, such as `S$9,999.99`.
import { AnalysisException, showValue } from "../../../errors/index.js";
import { abs, formatDecimal } from "../../../values/index.js";

export interface NumberFormat {
  readonly leadingSign: string;
  readonly hasDollar: boolean;
  /** The digits between thousands separators. A group that starts with 0 must be full. */
  readonly groups: readonly string[];
  readonly hasPoint: boolean;
  readonly trailingSign: string;
  readonly precision: number;
  readonly scale: number;
}

const LAYOUT = /^(MI|S|)(\$?)([09,]*)(\.?)([09]*)(PR|MI|S|)$/;
const FAULTS: readonly (readonly [pattern: RegExp, subclass: string, problem: string])[] = [
  [/^$/, "EMPTY", "is empty"],
  [/^[^09,]*$/, "WRONG_NUM_DIGIT", "has no digit; write 9 or 0 for each"],
  [/^[^$]*[09,].*\$/, "CUR_MUST_BEFORE_DIGIT", "must have its $ before the digits"],
  [/^[^$]*\..*\$/, "CUR_MUST_BEFORE_DEC", "must have its $ before the decimal point"],
  [
    /^[^.]*(?:(?<![09]),|,(?![09]))/,
    "CONT_THOUSANDS_SEPS",
    "must have digits on both sides of each separator",
  ],
  [/\..*,/, "THOUSANDS_SEPS_MUST_BEFORE_DEC", "has a thousands separator after the decimal point"],
  [/(\.|S|MI|\$|PR).*\1/, "WRONG_NUM_TOKEN", "may have each of . S MI $ PR only once"],
];

export function parseNumberFormat(text: string): NumberFormat {
  const format = text.toUpperCase().replaceAll("G", ",").replaceAll("D", ".");
  const fault = FAULTS.find(([pattern]) => pattern.test(format));
  const match = LAYOUT.exec(format);
  if (fault || !match) {
    const [
      ,
      subclass = "UNEXPECTED_TOKEN",
      problem = "must follow [MI|S] [$] [0|9|,]* [.] [0|9]* [PR|MI|S]",
    ] = fault ?? [];
    throw new AnalysisException(
      `INVALID_FORMAT.${subclass}`,
      `The number format ${showValue(text)} ${problem}.`,
      {
        parameters: { format: text },
      },
    );
  }
  const [, leadingSign, dollar, whole, point, fraction, trailingSign] = match;
  const groups = whole ? whole.split(",") : [];
  return {
    leadingSign,
    trailingSign,
    groups,
    hasDollar: dollar !== "",
    hasPoint: point !== "",
    precision: groups.join("").length + fraction.length,
    scale: fraction.length,
  };
}

const NUMBER = /^(<?)([+-]?)(\$?)([\d,\t-\r ]*)(?:(\.)([\d\t-\r ]*))?([+-]?)(>?)$/;

function allowsSign(symbol: string, sign: string): boolean {
  return sign === "" || symbol === "S" || (symbol === "MI" && sign === "-");
}

function fitsGroups(whole: string, groups: readonly string[]): boolean {
  const given = whole === "" ? [] : whole.split(",").reverse();
  if (given.length > groups.length) return false;
  return groups.toReversed().every((group, index) => {
    const length = given.at(index)?.length ?? 0;
    return group.startsWith("0") ? length === group.length : length <= group.length;
  });
}

/** The unscaled value of the text, or undefined if it does not fit the format. */
export function readNumber(text: string, format: NumberFormat): bigint | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, opening, leadingSign, dollar, spacedWhole, point, spacedFraction = "", trailingSign, closing] =
    match;
  const [whole, fraction] = [spacedWhole, spacedFraction].map((part) => part.replace(/\s/g, ""));
  const digits = whole.replaceAll(",", "");
  const fits =
    allowsSign(format.leadingSign, leadingSign) &&
    allowsSign(format.trailingSign, trailingSign) &&
    opening.length === closing.length &&
    (!opening || format.trailingSign === "PR") &&
    (dollar !== "") === format.hasDollar &&
    (!point || format.hasPoint) &&
    fitsGroups(whole, format.groups) &&
    (format.scale > 0 ? fraction.length <= format.scale : spacedFraction === "");
  if (!fits || digits + fraction === "") return undefined;
  const negations = [leadingSign, trailingSign, closing].filter(
    (mark) => mark === "-" || mark === ">",
  ).length;
  return BigInt(digits + fraction.padEnd(format.scale, "0")) * (negations % 2 === 1 ? -1n : 1n);
}

/** Lays right-aligned digits into the groups. A separator shows only after a digit. */
function writeGroups(digits: string, groups: readonly string[]): string {
  let rest = digits.padStart(groups.join("").length);
  let text = "";
  for (const group of groups) {
    if (text) text += /\d$/.test(text) ? "," : " ";
    text += rest.slice(0, group.length).replaceAll(" ", group.startsWith("0") ? "0" : " ");
    rest = rest.slice(group.length);
  }
  return text;
}

function signText(symbol: string, negative: boolean): string {
  if (symbol === "") return "";
  if (symbol === "PR") return negative ? ">" : "  ";
  if (negative) return "-";
  return symbol === "S" ? "+" : " ";
}

/** A value with more digits than the format, on either side of the point, shows as number signs. */
export function writeNumber(unscaled: bigint, scale: number, format: NumberFormat): string {
  const negative = unscaled < 0n;
  const [allWhole, allPlaces = ""] = formatDecimal(abs(unscaled), scale).split(".");
  let whole = allWhole.replace(/^0/, "");
  let fraction = allPlaces.replace(/0+$/, "").padEnd(format.scale, "0");
  const wholeWidth = format.precision - format.scale;
  if (whole.length > wholeWidth || fraction.length > format.scale)
    [whole, fraction] = ["#".repeat(wholeWidth), "#".repeat(format.scale)];

  const opening = negative && format.trailingSign === "PR" ? "<" : "";
  const head = opening + signText(format.leadingSign, negative) + (format.hasDollar ? "$" : "");
  // Signs keep next to the digits, on the inside of any padding.
  let text = (head + writeGroups(whole, format.groups)).replace(/^([<+-]+)( +)/, "$2$1");
  if (format.hasPoint) text = text.replace(/ $/, "0") + (fraction ? `.${fraction}` : " ");
  const digitsEnd = text.trimEnd().length;
  return text.slice(0, digitsEnd) + signText(format.trailingSign, negative) + text.slice(digitsEnd);
}
