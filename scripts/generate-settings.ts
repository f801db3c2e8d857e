// Writes the tables of docs/settings.md from the declarations. Each stands between two comments that name its prefix.
import fs from "node:fs";
import { DECLARED } from "../src/settings/declared.js";
import { FIXED } from "../src/settings/fixed.js";
import { writeGenerated } from "./write-generated.js";

const PAGE = "docs/settings.md";

function followed(prefix: string): string {
  const rows = Object.entries(DECLARED)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, { fallback, meaning }]) => {
      const shown = prefix === "lakeframe." ? key : key.slice(prefix.length);
      return `| \`${shown}\` | ${fallback === undefined ? "none" : `\`${fallback}\``} | ${meaning} |`;
    });
  return ["| Setting | Default | Meaning |", "| - | - | - |", ...rows].join("\n");
}

function fixed(prefix: string): string {
  const keysByValue = new Map<string, string[]>();
  for (const [key, values] of FIXED) {
    if (!key.startsWith(prefix)) continue;
    const label = values.map((value) => `\`${value}\``).join(" or ");
    keysByValue.set(label, [...(keysByValue.get(label) ?? []), `\`${key.slice(prefix.length)}\``]);
  }
  return [...keysByValue].map(([label, keys]) => `- ${label}: ${keys.sort().join(", ")}.`).join("\n");
}

const page = fs
  .readFileSync(PAGE, "utf8")
  .replace(
    /(<!-- generated: (followed|fixed) (\S+) -->).*?(<!-- end -->)/gs,
    (_, start: string, kind: string, prefix: string, end: string) =>
      [start, (kind === "fixed" ? fixed : followed)(prefix), end].join("\n\n"),
  );
await writeGenerated(PAGE, page);
