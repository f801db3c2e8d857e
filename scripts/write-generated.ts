import fs from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";

/** Formats and writes a file. */
export async function writeGenerated(file: string, source: string): Promise<void> {
  writeText(file, await format(source, { ...(await resolveConfig(file)), filepath: file }));
}

/** With --check it only says whether the file is current. */
export function writeText(file: string, text: string): void {
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) return;
  if (process.argv.includes("--check")) {
    console.error(`${file} is out of date: run npm run generate`);
    process.exitCode = 1;
  } else {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

/** Rewrites each part of a page from `<!-- generated: words -->` to `<!-- end -->`, as `fill` says for its words. */
export async function fillSections(page: string, fill: (...words: string[]) => string): Promise<void> {
  const text = fs
    .readFileSync(page, "utf8")
    .replace(
      /(<!-- generated: (.*?) -->).*?(<!-- end -->)/gs,
      (_, start: string, words: string, end: string) => [start, fill(...words.split(" ")), end].join("\n\n"),
    );
  await writeGenerated(page, text);
}
