// Bytes written as Base64 or hexadecimal text.
import { IllegalArgumentException, showValue } from "../../../errors/index.js";
import type { Call } from "../../../plan/index.js";
import { T } from "../../../types/index.js";
import { asBuffer, parseHex } from "../../../values/index.js";
import { constantValue } from "../../constant.js";
import { defineFunction, type FunctionDefinition } from "../../definition.js";
import { sql } from "../../sql.js";
import { alwaysNullable, stringParameter } from "../signatures.js";
import { nativeWhere } from "./text.js";

const LINE_LENGTH = 76;
const BYTES_PER_LINE = 57;

function breaksLines({ settings }: Call): boolean {
  return settings.value("spark.sql.chunkBase64String.enabled");
}

function toBase64(bytes: Uint8Array, inLines: boolean): string {
  const text = asBuffer(bytes).toString("base64");
  return inLines ? text.replace(new RegExp(`.{${LINE_LENGTH}}(?!$)`, "g"), "$&\r\n") : text;
}

/** As Java's MIME decoder, which skips characters outside the alphabet. Undefined if the ending is wrong. */
function fromBase64(text: string): Uint8Array | undefined {
  const paddingStart = text.includes("=") ? text.indexOf("=") : text.length;
  const digits = text.slice(0, paddingStart).replace(/[^A-Za-z0-9+/]/g, "");
  const padding = text.slice(paddingStart);
  const lastUnit = digits.length % 4;
  const isPadded =
    lastUnit > 1 && padding.startsWith("=".repeat(4 - lastUnit)) && !/[A-Za-z0-9+/]/.test(padding);
  return lastUnit !== 1 && (padding === "" || isPadded) ? Buffer.from(digits, "base64") : undefined;
}

function fromStrictBase64(text: string): Uint8Array | undefined {
  const compact = text.replace(/[\t-\r ]/g, "");
  const isWellFormed = /^[A-Za-z0-9+/]*={0,2}$/.test(compact);
  return isWellFormed && (!compact.endsWith("=") || compact.length % 4 === 0) ? fromBase64(text) : undefined;
}

const DECODERS: ReadonlyMap<string, (text: string) => Uint8Array | undefined> = new Map([
  ["hex", parseHex],
  ["base64", fromStrictBase64],
  ["utf-8", (text) => Buffer.from(text)],
  ["utf8", (text) => Buffer.from(text)],
]);

function throwMalformed(text: string, format: string): never {
  throw new IllegalArgumentException(
    "CONVERSION_INVALID_INPUT",
    `${showValue(text)} is not valid ${format}. Use try_to_binary to get null instead.`,
    { parameters: { str: text, fmt: format.toUpperCase() } },
  );
}

const TEXT_AND_FORMAT = [
  stringParameter("col"),
  stringParameter("format", { optional: true, constant: true }),
];

export const binaryFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: "base64",
    doc: "Bytes as Base64 text, in lines of 76 characters.",
    parameters: [{ name: "col", type: T.binary }],
    returns: T.string,
    lower([bytes], lowering) {
      const native = sql`to_base64(${bytes})`;
      if (!breaksLines(lowering.call)) return native;
      return nativeWhere(sql`octet_length(${bytes}) <= ${BYTES_PER_LINE}`, native, [bytes], lowering);
    },
    evaluate(call) {
      const inLines = breaksLines(call);
      return (bytes: Uint8Array) => toBase64(bytes, inLines);
    },
    examples: [{ sql: "base64('lake')", result: "bGFrZQ==" }],
  }),
  defineFunction({
    name: "unbase64",
    doc: "The bytes that Base64 text stands for. Characters outside its alphabet are skipped.",
    parameters: [stringParameter("col")],
    returns: T.binary,
    evaluate: () => (text: string) => fromBase64(text) ?? throwMalformed(text, "base64"),
    examples: [{ sql: "unbase64('AQI=')", result: new Uint8Array([1, 2]) }],
  }),
  defineFunction({
    name: "to_binary",
    doc: "The bytes that a string stands for as `hex` (the default), `base64` or `utf-8`.",
    parameters: TEXT_AND_FORMAT,
    returns(args, { mismatch }) {
      const format = args.length > 1 ? (constantValue(args[1]) as string | null) : null;
      if (format === null || DECODERS.has(format.toLowerCase())) return alwaysNullable(T.binary);
      throw mismatch(
        "INVALID_ARG_VALUE",
        `the format must be hex, base64 or utf-8, but is ${showValue(format)}.`,
      );
    },
    evaluate:
      () =>
      (text: string, format: string = "hex") =>
        DECODERS.get(format.toLowerCase())!(text) ?? throwMalformed(text, format),
    examples: [{ sql: "to_binary('0aff')", result: new Uint8Array([10, 255]) }],
  }),
  defineFunction({
    name: "try_to_binary",
    doc: "As `to_binary`, but null where the string or the format is not valid.",
    parameters: TEXT_AND_FORMAT,
    returns: alwaysNullable(T.binary),
    evaluate:
      () =>
      (text: string, format: string = "hex") =>
        DECODERS.get(format.toLowerCase())?.(text) ?? null,
    examples: [{ sql: "try_to_binary('zz')", result: null }],
  }),
];
