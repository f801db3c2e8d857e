// Writes the list of conditions in docs/errors.md from their declarations.
import { CONDITIONS } from "../src/errors/conditions.js";
import { fillSections } from "./write-generated.js";

const namesByState = new Map<string, string[]>();
for (const [name, state = "none"] of CONDITIONS)
  namesByState.set(state, [...(namesByState.get(state) ?? []), `\`${name}\``]);

await fillSections("docs/errors.md", () =>
  [...namesByState]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([state, names]) => `- **${state}**: ${names.join(", ")}`)
    .join("\n"),
);
