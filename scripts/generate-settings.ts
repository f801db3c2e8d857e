// Writes the tables of docs/settings.md from the declarations. Each stands between two comments that name its prefix.
import { DECLARED } from "../src/settings/declared.js";
import { FIXED } from "../src/settings/fixed.js";
import { fillSections } from "./write-generated.js";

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

await fillSections("docs/settings.md", (kind, prefix) => (kind === "fixed" ? fixed : followed)(prefix));
