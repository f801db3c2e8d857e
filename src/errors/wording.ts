// Names and values as messages show them.
import { inspect } from "node:util";
import { distance } from "fastest-levenshtein";
import { withoutSecrets } from "./secrets.js";

export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

export function quoteNames(parts: readonly string[]): string {
  return parts.map(quoteName).join(".");
}

/** Quotes a name only where SQL needs it. */
export function quoteIfNeeded(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : quoteName(name);
}

/** A short, escaped rendering of any value, for messages. */
export function showValue(value: unknown): string {
  return inspect(value, { depth: 1, maxArrayLength: 5, maxStringLength: 100, breakLength: Infinity });
}

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\f": "f",
  "\b": "b",
  "\v": "v",
  "\x07": "a",
};

/** Text in which nothing can move a terminal's cursor or reorder its line. */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).padStart(4, "0");
    return `\\${SHORT_ESCAPES[character] ?? `u${code}`}`;
  });
}

/** The text of an error or a warning: no secret is left in it, and no control character but the line break. */
export function printable(message: string): string {
  return withoutSecrets(message).split("\n").map(escapeControls).join("\n");
}

/** The candidates closest in spelling to `name`, nearest first. */
export function nearestNames(name: string, candidates: Iterable<string>, count = 5): string[] {
  const wanted = name.toLowerCase();
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, score: distance(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}
