// A frame's plan as text.
import { isCached } from "../engine/index.js";
import { escapeControls, withoutSecrets } from "../errors/index.js";
import { build, display, displaySortKey, inputsOf, type Named, type Relation } from "../plan/index.js";

const MAX_LISTED = 25;

function list(items: readonly string[]): string {
  const rest = items.length > MAX_LISTED ? [`... ${items.length - MAX_LISTED} more`] : [];
  return `[${[...items.slice(0, MAX_LISTED), ...rest].join(", ")}]`;
}

function listNamed(columns: readonly Named[]): string {
  return list(
    columns.map(({ attribute, expression }) => {
      const text = display(expression);
      return text === attribute.name ? text : `${text} AS ${attribute.name}`;
    }),
  );
}

function describeNode(node: Relation): string {
  const names = list(node.output.map(({ name }) => name));
  switch (node.kind) {
    case "project":
      return `Project ${listNamed(build.columnsOf(node))}`;
    case "filter":
      return `Filter ${display(node.condition)}`;
    case "join":
      return `Join ${node.type}${node.condition ? `, ${display(node.condition)}` : ""}`;
    case "aggregate":
      return `Aggregate ${listNamed(node.keys)}, ${listNamed(node.aggregates)}`;
    case "window":
      return `Window ${listNamed(node.windows)}`;
    case "sort":
      return `Sort ${list(node.order.map(displaySortKey))}`;
    case "limit":
      return `Limit ${node.limit ?? "ALL"}${node.offset > 0 ? `, offset ${node.offset}` : ""}`;
    case "deduplicate":
      return `Deduplicate ${list(node.keys.map(display))}`;
    case "setOperation":
      return `${node.operator.toUpperCase()}${node.all ? " ALL" : ""}`;
    case "generate":
      return `Generate ${display(node.generator)}`;
    case "range":
      return `Range (${node.start}, ${node.end}, step=${node.step})`;
    case "scan":
      return `Scan ${node.source.description} ${names}`;
    default:
      return `LocalRelation ${names}`;
  }
}

/** The analysed plan as a tree, with the last step on top. */
export function explainString(relation: Relation): string {
  const lines = ["== Analyzed Logical Plan =="];
  const waiting = [{ node: relation, branch: "", indent: "" }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, branch, indent } = next;
    lines.push(
      escapeControls(`${branch}${withoutSecrets(describeNode(node))}${isCached(node) ? " (cached)" : ""}`),
    );
    inputsOf(node)
      .toReversed()
      .forEach((input, fromEnd) => {
        waiting.push({
          node: input,
          branch: indent + (fromEnd === 0 ? "+- " : ":- "),
          indent: indent + (fromEnd === 0 ? "   " : ":  "),
        });
      });
  }
  return `${lines.join("\n")}\n`;
}
