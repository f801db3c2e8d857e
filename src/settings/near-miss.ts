// Tells a slip in a name from a name that means something else.
import { distance } from "fastest-levenshtein";

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function isSwapOfNeighbours(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b;
}

/** The known name that `name` misspells: by its case or separators, or by a letter, or two in a long name. */
export function nearMiss(name: string, known: Iterable<string>): string | undefined {
  const given = lettersOf(name);
  let nearest: { candidate: string; edits: number } | undefined;
  for (const candidate of known) {
    const letters = lettersOf(candidate);
    const length = Math.max(letters.length, given.length);
    const allowed = [4, 9].filter((least) => length >= least).length;
    const edits = allowed > 0 && isSwapOfNeighbours(given, letters) ? 1 : distance(given, letters);
    if (edits <= allowed && edits < (nearest?.edits ?? Infinity)) nearest = { candidate, edits };
  }
  return nearest?.candidate;
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}

function isSameWord(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) > 2 && (a.startsWith(b) || b.startsWith(a)));
}

/**
 * The known name of several words that `name` half remembers: its words cut short or in another order, or with one
 * word more or less, as in `startVersion`, `asOfVersion` and `readChangeDataFeed`.
 */
export function misremembered(name: string, known: Iterable<string>): string | undefined {
  const given = wordsOf(name);
  return [...known].find((candidate) => {
    const [fewer, more] = [given, wordsOf(candidate)].sort((a, b) => a.length - b.length);
    return (
      fewer.length > 1 &&
      more.length - fewer.length <= 1 &&
      fewer.every((word) => more.some((other) => isSameWord(word, other)))
    );
  });
}
