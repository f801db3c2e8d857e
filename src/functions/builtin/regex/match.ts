// Testing for a regular expression, and extracting what it matches.
import { quoteName, SparkRuntimeException } from "../../../errors/index.js";
import { T } from "../../../types/index.js";
import { defineFunction, type FunctionDefinition, type Operand } from "../../definition.js";
import { asType } from "../../representation.js";
import { lambda, sql } from "../../sql.js";
import { alwaysNullable, intLiteral, intParameter, stringParameter, textParameter } from "../signatures.js";
import { codePointCount, withoutLoneSurrogates } from "../string/text.js";
import { compilePattern, type JavaPattern } from "./java-pattern.js";
import { lowerWithPattern, type NativePattern } from "./native.js";

/** The engine reads no group past this one. */
export const LAST_NATIVE_GROUP = 9;

const TEXT_AND_PATTERN = [stringParameter("str"), stringParameter("regexp")];

function extractGroup(pattern: JavaPattern, match: RegExpExecArray, group: number, name: string): string {
  const { groupCount } = pattern.parsed;
  if (group >= 0 && group <= groupCount) return withoutLoneSurrogates(pattern.group(match, group));
  throw new SparkRuntimeException(
    "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
    `The group in ${quoteName(name)} must be from 0 (the whole match) to ${groupCount}, but is ${group}.`,
    { parameters: { groupCount: String(groupCount), groupIndex: String(group) } },
  );
}

function firstMatch(pattern: JavaPattern, text: string): RegExpExecArray | undefined {
  return pattern.matches(text).next().value;
}

function nativeGroup({ constant }: Operand, { groupCount }: NativePattern): number | undefined {
  const exists = typeof constant === "number" && constant >= 0 && constant <= groupCount;
  return exists && constant <= LAST_NATIVE_GROUP ? constant : undefined;
}

export const matchFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: "rlike",
    aliases: ["regexp", "regexp_like"],
    doc: "Whether a Java regular expression matches anywhere in the string.",
    parameters: TEXT_AND_PATTERN,
    returns: T.boolean,
    display: (args, { name }) => `${name.toUpperCase()}(${args.join(", ")})`,
    lower: (args, lowering) =>
      lowerWithPattern(args, lowering, ({ source }) => sql`regexp_matches(${args[0]}, ${source})`),
    evaluate:
      ({ name }) =>
      (text: string, source: string) =>
        compilePattern(source, name).test(text),
    examples: [{ sql: "'order-12' RLIKE '[0-9]+$'", result: true }],
  }),
  defineFunction({
    name: "regexp_extract",
    doc: "One group of the first match of a Java regular expression; empty if there is no match.",
    parameters: [
      stringParameter("str"),
      textParameter("pattern"),
      intParameter("idx", { default: intLiteral(1) }),
    ],
    returns: T.string,
    lower: (args, lowering) =>
      lowerWithPattern(args, lowering, (pattern) => {
        const group = nativeGroup(args[2], pattern);
        return group === undefined ? undefined : sql`regexp_extract(${args[0]}, ${pattern.source}, ${group})`;
      }),
    evaluate:
      ({ name }) =>
      (text: string, source: string, group: number) => {
        const pattern = compilePattern(source, name);
        const match = firstMatch(pattern, text);
        return match ? extractGroup(pattern, match, group, name) : "";
      },
    examples: [{ sql: "regexp_extract('order-12', '-([0-9]+)', 1)", result: "12" }],
  }),
  defineFunction({
    name: "regexp_extract_all",
    doc: "One group of every match of a Java regular expression.",
    parameters: [...TEXT_AND_PATTERN, intParameter("idx", { default: intLiteral(1) })],
    returns: T.array(T.string),
    lower: (args, lowering) =>
      lowerWithPattern(args, lowering, (pattern) => {
        const group = nativeGroup(args[2], pattern);
        if (group === undefined || pattern.canBeEmpty) return undefined;
        const found = sql`regexp_extract_all(${args[0]}, ${pattern.source}, ${group})`;
        return group === 0
          ? found
          : sql`list_transform(${found}, ${lambda((part) => sql`coalesce(${part}, '')`)})`;
      }),
    evaluate:
      ({ name }) =>
      (text: string, source: string, group: number) => {
        const pattern = compilePattern(source, name);
        return Array.from(pattern.matches(text), (match) => extractGroup(pattern, match, group, name));
      },
    examples: [{ sql: "regexp_extract_all('a1b22', '([0-9]+)')", result: ["1", "22"] }],
  }),
  defineFunction({
    name: "regexp_count",
    doc: "How often a Java regular expression matches in the string.",
    parameters: TEXT_AND_PATTERN,
    returns: T.int,
    lower: (args, lowering) =>
      lowerWithPattern(args, lowering, ({ source, canBeEmpty }) =>
        canBeEmpty ? undefined : asType(sql`len(regexp_extract_all(${args[0]}, ${source}))`, T.int),
      ),
    evaluate:
      ({ name }) =>
      (text: string, source: string) =>
        [...compilePattern(source, name).matches(text)].length,
    examples: [{ sql: "regexp_count('a1b22', '[0-9]')", result: 3 }],
  }),
  defineFunction({
    name: "regexp_substr",
    doc: "The first match of a Java regular expression; null if there is none, or it is empty.",
    parameters: TEXT_AND_PATTERN,
    returns: alwaysNullable(T.string),
    lower: (args, lowering) =>
      lowerWithPattern(
        args,
        lowering,
        ({ source }) => sql`nullif(regexp_extract(${args[0]}, ${source}), '')`,
      ),
    evaluate:
      ({ name }) =>
      (text: string, source: string) =>
        firstMatch(compilePattern(source, name), text)?.[0] || null,
    examples: [{ sql: "regexp_substr('a1b22', '[0-9]{2}')", result: "22" }],
  }),
  defineFunction({
    name: "regexp_instr",
    doc: "The position, from 1, of the first match of a Java regular expression; 0 if there is none.",
    // Spark accepts a group here and ignores it.
    parameters: [...TEXT_AND_PATTERN, intParameter("idx", { default: intLiteral(0) })],
    returns: T.int,
    evaluate:
      ({ name }) =>
      (text: string, source: string) => {
        const match = firstMatch(compilePattern(source, name), text);
        return match ? codePointCount(text.slice(0, match.index)) + 1 : 0;
      },
    examples: [{ sql: "regexp_instr('ab12', '[0-9]')", result: 3 }],
  }),
];
