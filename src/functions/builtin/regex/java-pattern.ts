// A Java regular expression, run by JavaScript.
import { notSupported, quoteName, showValue, SparkRuntimeException } from "../../../errors/index.js";
import { type ParsedPattern, parsePattern } from "./parse.js";
import { PatternSyntaxError } from "./reader.js";
import { JavaScriptWriter } from "./to-javascript.js";
import { canBeEmpty, nodesOf, unreliableGroups } from "./tree.js";

const MAX_CACHED = 500;
const HIGH_SURROGATE = "\ud800";

function isWithinPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

export class JavaPattern {
  readonly parsed: ParsedPattern;
  readonly #regExp: RegExp;
  readonly #groupNumbers: readonly number[];
  readonly #unreliable: ReadonlySet<number>;
  readonly #mayMatchWithinPair: boolean;

  constructor(readonly source: string) {
    this.parsed = parsePattern(source);
    this.#unreliable = unreliableGroups(this.parsed.root);
    const writer = new JavaScriptWriter(this.#unreliable);
    this.#regExp = new RegExp(writer.write(this.parsed.root), "gu");
    this.#groupNumbers = writer.groupNumbers;
    const { root } = this.parsed;
    this.#mayMatchWithinPair =
      canBeEmpty(root) && nodesOf(root).some((node) => node.kind === "look" && node.negated);
  }

  test(text: string): boolean {
    return this.#search(text, 0) !== null;
  }

  /** Each match in turn, as Java's `find` gives them. */
  *matches(text: string): Generator<RegExpExecArray, undefined> {
    this.#checkReliable(0);
    for (let match = this.#search(text, 0); match;) {
      yield match;
      match = this.#search(text, match.index + Math.max(match[0].length, 1));
    }
  }

  /** A group that took no part in the match is empty. */
  group(match: RegExpExecArray, group: number): string {
    this.#checkReliable(group);
    return match[this.#groupNumbers[group]] ?? "";
  }

  #search(text: string, start: number): RegExpExecArray | null {
    const match = this.#exec(text, start);
    if (this.#mayMatchWithinPair) this.#checkPairs(text, start, match?.index ?? text.length);
    return match;
  }

  #exec(text: string, start: number): RegExpExecArray | null {
    // After an empty match Java moves on by one UTF-16 unit, even into a surrogate pair. JavaScript would
    // step back out of it, so the pair is broken up.
    this.#regExp.lastIndex = start;
    return this.#regExp.exec(
      isWithinPair(text, start) ? text.slice(0, start) + HIGH_SURROGATE + text.slice(start + 1) : text,
    );
  }

  /** Whether Java's search stops between the halves of a pair depends on how it compiled the pattern. */
  #checkPairs(text: string, start: number, end: number): void {
    for (let index = start + 1; index <= end; index++) {
      if (!isWithinPair(text, index)) continue;
      if (index < end && this.#exec(text, index)?.index !== index) continue;
      const character = text.slice(index - 1, index + 1);
      throw notSupported(`A match of ${showValue(this.source)} in the middle of the character ${character}`);
    }
  }

  #checkReliable(group: number): void {
    if (!this.#unreliable.has(group)) return;
    throw notSupported(
      `Reading group ${group} of the regular expression ${showValue(this.source)}`,
      "Rewrite it so that the group is in no look-behind, and each round of a repetition matches it and is not empty.",
    );
  }
}

const cache = new Map<string, JavaPattern>();

export function compilePattern(source: string, functionName: string): JavaPattern {
  const cached = cache.get(source);
  if (cached) return cached;
  if (cache.size >= MAX_CACHED) cache.clear();
  try {
    const pattern = new JavaPattern(source);
    cache.set(source, pattern);
    return pattern;
  } catch (error) {
    if (!(error instanceof PatternSyntaxError)) throw error;
    throw new SparkRuntimeException(
      "INVALID_PARAMETER_VALUE.PATTERN",
      `The regular expression ${showValue(source)} in ${quoteName(functionName)} is invalid: ${error.message}.`,
      { parameters: { functionName: quoteName(functionName), value: source } },
    );
  }
}
