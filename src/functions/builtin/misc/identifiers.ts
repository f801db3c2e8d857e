// Values that tell rows apart.
import { AnalysisException, notSupported, SparkRuntimeException } from "../../../errors/index.js";
import { display } from "../../../plan/index.js";
import { T } from "../../../types/index.js";
import { constantValue } from "../../constant.js";
import { defineFunction, type FunctionDefinition } from "../../definition.js";
import { MersenneTwister } from "../../random/mersenne-twister.js";
import { drawing, withoutNullSeed } from "../../random/seeds.js";
import { XorShift } from "../../random/xorshift.js";
import { literalSql } from "../../representation.js";
import { intParameter } from "../signatures.js";

const ALPHANUMERIC = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const HEX_DIGITS = Buffer.from("0123456789abcdef");
const UUID_DASHES = [8, 13, 18, 23];

function randomString(length: number, random: XorShift): string {
  let text = "";
  while (text.length < length) text += ALPHANUMERIC[Math.abs(random.nextInt() % ALPHANUMERIC.length)];
  if (length >= 0) return text;
  throw new SparkRuntimeException(
    "INVALID_PARAMETER_VALUE.LENGTH",
    `The length in randstr must be 0 or more, but is ${length}.`,
  );
}

function uuids(seed: bigint): () => string {
  const random = new MersenneTwister(seed);
  const text = Buffer.alloc(36, "-");
  const places = [...text.keys()].filter((place) => !UUID_DASHES.includes(place));
  const write = (word: number, bits: number): void => {
    for (let digit = 0; digit < 8; digit++)
      text[places[word * 8 + digit]] = HEX_DIGITS[(bits >>> (28 - 4 * digit)) & 15];
  };
  return () => {
    write(0, random.nextInt());
    // These fixed bits say that it is of version 4.
    write(1, (random.nextInt() & ~0xf000) | 0x4000);
    write(2, (random.nextInt() & 0x3fffffff) | 0x80000000);
    write(3, random.nextInt());
    return text.toString("latin1");
  };
}

export const identifierFunctions: readonly FunctionDefinition[] = [
  defineFunction({
    name: "uuid",
    doc: "A random UUID of version 4.",
    parameters: [{ name: "seed", type: [T.int, T.long], strict: true, optional: true, seed: true }],
    coerce: withoutNullSeed,
    returns(args) {
      if (constantValue(args[0]) !== undefined) return { type: T.string, nullable: false };
      throw new AnalysisException(
        "INVALID_PARAMETER_VALUE.LONG",
        `The seed of uuid must be a constant, but is "${display(args[0])}".`,
      );
    },
    display: () => "uuid()",
    ...drawing(uuids),
    examples: [{ sql: "length(uuid())", result: 36 }],
  }),
  defineFunction({
    name: "randstr",
    doc: "A string of random letters and digits. It is not fit for secrets.",
    parameters: [
      intParameter("length", { constant: true }),
      { name: "seed", type: [T.int, T.long], optional: true, constant: true, seed: true },
    ],
    acceptsNull: true,
    returns: { type: T.string, nullable: false },
    ...drawing((seed) => {
      const random = new XorShift(seed);
      return (length: number | null) => randomString(length ?? 0, random);
    }),
    examples: [{ sql: "length(randstr(8))", result: 8 }],
  }),
  defineFunction({
    name: "monotonically_increasing_id",
    doc: "A number that is unique to each row and grows in the order of the rows.",
    parameters: [],
    deterministic: false,
    returns: { type: T.long, nullable: false },
    // The engine numbers the rows of a single input and reads that column instead; see engine/row-sequences.ts.
    lower() {
      throw notSupported(
        "monotonically_increasing_id() in a join condition or VALUES",
        "Put it in a column first.",
      );
    },
    examples: [{ sql: "monotonically_increasing_id()", result: 0 }],
  }),
  defineFunction({
    name: "spark_partition_id",
    doc: "The row's partition, which is always 0.",
    parameters: [],
    returns: T.int,
    display: () => "SPARK_PARTITION_ID()",
    lower: () => literalSql(0, T.int),
    examples: [{ sql: "spark_partition_id()", result: 0 }],
  }),
];
