import { JavaRandom } from "../../values/index.js";
import { seedWords } from "./seeds.js";

const SIZE = 624;
/** Below this mean, Spark counts uniform numbers as is done here. A larger one is taken in parts. */
const MAX_MEAN = 40;

/** WELL19937c, seeded as in Commons Math. */
class Well {
  readonly #state = new Int32Array(SIZE);
  #index = 0;

  constructor(seed: bigint) {
    const state = this.#state;
    state.set(seedWords(seed));
    for (let index = 2; index < SIZE; index++)
      state[index] = Math.imul(1812433253, state[index - 2] ^ (state[index - 2] >> 30)) + index;
  }

  #at(offset: number): number {
    return this.#state[(this.#index + offset) % SIZE];
  }

  #nextInt(): number {
    const [own, first, second, third] = [this.#at(0), this.#at(70), this.#at(179), this.#at(449)];
    const z0 = (this.#at(SIZE - 1) & 0x80000000) ^ (this.#at(SIZE - 2) & 0x7fffffff);
    const z1 = own ^ (own << 25) ^ first ^ (first >>> 27);
    const z2 = (second >>> 9) ^ third ^ (third >>> 1);
    const z3 = (this.#state[this.#index] = z1 ^ z2);
    this.#index = (this.#index + SIZE - 1) % SIZE;
    let bits = (this.#state[this.#index] = z0 ^ z1 ^ (z1 << 9) ^ z2 ^ (z2 << 21) ^ z3 ^ (z3 >>> 21));
    bits ^= (bits << 7) & 0xe46e1700;
    return bits ^ ((bits << 15) & 0x9b868000);
  }

  nextDouble(): number {
    return ((this.#nextInt() >>> 6) * 2 ** 26 + (this.#nextInt() >>> 6)) / 2 ** 52;
  }
}

/** Returns the way to draw counts with this mean. */
export function poissonCounts(mean: number, seed: bigint): () => number {
  // Spark draws each partition's seed from the one given.
  const random = new Well(new JavaRandom(seed).nextLong());
  const parts = Math.floor(mean / MAX_MEAN) + 1;
  const floor = Math.exp(-mean / parts);
  return () => {
    let count = 0;
    for (let part = 0; part < parts; part++)
      for (let product = random.nextDouble(); product >= floor; product *= random.nextDouble()) count++;
    return count;
  };
}
