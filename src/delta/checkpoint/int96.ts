// The Parquet library gives an INT96 time as nanoseconds that wrap around outside the years 1677 to 2262.

const WRAP = 2n ** 64n;
/** Only every 125th count of wraps leaves whole microseconds. */
const PERIOD = 125n;
/** With these, the counts cover all that a timestamp can be. */
const PERIODS = [0n, -1n, 1n, -2n, 2n, -3n, 3n, -4n, 4n];

/** The microseconds of a bound. Delta cuts bounds to milliseconds, and that tells how often one has wrapped. */
export function unwrappedMicros(nanos: bigint): bigint | undefined {
  for (let step = 0n; step < PERIOD; step++) {
    const nearest = nanos + (step > PERIOD / 2n ? step - PERIOD : step) * WRAP;
    if (nearest % 1000n !== 0n) continue;
    const periods = PERIODS.find((count) => (nearest + count * PERIOD * WRAP) % 1_000_000n === 0n) ?? 0n;
    return (nearest + periods * PERIOD * WRAP) / 1000n;
  }
  return undefined;
}
