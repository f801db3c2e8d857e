// The parts of a JSON record that its schema has no place for.
import type { DataType, Struct } from "../../types/index.js";
import {
  fieldFinder,
  isJsonArray,
  isJsonObject,
  type JsonNode,
  type JsonObject,
  type JsonReader,
  type NameKey,
} from "../../records/json/index.js";
import { jsonObjectOf, type Stray } from "../records/rescue.js";

/** What of a value is left over, as JSON; undefined if all of it fits. */
type Leftover = (node: JsonNode) => string | undefined;

interface Ways {
  readonly readerOf: (type: DataType) => JsonReader;
  /** How keys are matched to fields, if not only by their exact names. */
  readonly nameKey: NameKey | undefined;
}

/** Strict JSON, with every digit of the numbers. */
function exactJson(node: JsonNode): string {
  if (node === null || typeof node !== "object") return JSON.stringify(node);
  if (isJsonArray(node)) return `[${node.items.map(exactJson).join(",")}]`;
  if (isJsonObject(node))
    return jsonObjectOf(node.items.map((item, index) => ({ name: node.keys[index], json: exactJson(item) })));
  return /^-?(0|[1-9]\d*)([.eE]|$)/.test(node.text) ? node.text : JSON.stringify(node.text);
}

function leftoverOf(type: DataType, ways: Ways): Leftover {
  if (type.kind === "struct") {
    const straysOf = strayFinder(type, ways);
    return (node) => {
      if (!isJsonObject(node)) return exactJson(node);
      const strays = straysOf(node);
      return strays.length > 0 ? jsonObjectOf(strays) : undefined;
    };
  }
  if (type.kind === "array" || type.kind === "map") {
    const ofItem = leftoverOf(type.kind === "array" ? type.elementType : type.valueType, ways);
    const isShaped = type.kind === "array" ? isJsonArray : isJsonObject;
    return (node) =>
      isShaped(node) &&
      (node as JsonObject).items.every((item) => item === null || ofItem(item) === undefined)
        ? undefined
        : exactJson(node);
  }
  const reader = ways.readerOf(type);
  return (node) => (reader.read(node).fault ? exactJson(node) : undefined);
}

export function strayFinder(type: Struct, ways: Ways): (record: JsonObject) => Stray[] {
  const ordinalOf = fieldFinder(type, ways.nameKey);
  const leftovers = type.fields.map(({ dataType }) => leftoverOf(dataType, ways));
  return ({ keys, items }) =>
    items.flatMap((item, index) => {
      const json = item === null ? undefined : (leftovers[ordinalOf(keys, index) ?? -1] ?? exactJson)(item);
      return json === undefined ? [] : [{ name: keys[index], json }];
    });
}
