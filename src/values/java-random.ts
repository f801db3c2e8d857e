const MULTIPLIER = 0x5deece66dn;
const STATE_BITS = 48;

/** The sequence that `java.util.Random` specifies. */
export class JavaRandom {
  #state: bigint;

  constructor(seed: bigint) {
    this.#state = BigInt.asUintN(STATE_BITS, seed ^ MULTIPLIER);
  }

  #next(bits: number): number {
    this.#state = BigInt.asUintN(STATE_BITS, this.#state * MULTIPLIER + 11n);
    return Number(this.#state >> BigInt(STATE_BITS - bits));
  }

  nextLong(): bigint {
    return BigInt.asIntN(64, (BigInt(this.#next(32)) << 32n) + BigInt(this.#next(32) | 0));
  }

  nextDouble(): number {
    return (this.#next(26) * 2 ** 27 + this.#next(27)) / 2 ** 53;
  }
}
