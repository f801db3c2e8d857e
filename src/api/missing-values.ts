import {
  type DropArguments,
  dropMissing,
  type FillArguments,
  fillMissing,
  type ReplaceArguments,
  replaceValues,
} from "../frame/missing-values.js";
import type { DataFrame } from "./data-frame.js";

/** What to do about missing values. NaN counts as missing. */
export class DataFrameNaFunctions {
  readonly #frame: DataFrame;

  /** @internal */
  constructor(frame: DataFrame) {
    this.#frame = frame;
  }

  /** Drops the rows that miss `any` (the default) or `all` values of `subset`, or have fewer than `thresh` of them. */
  drop(...args: DropArguments): DataFrame {
    return dropMissing(this.#frame, args);
  }

  /** A value fills the columns of its own kind: numbers, strings or booleans. A dict gives a value for each column. */
  fill(...args: FillArguments): DataFrame {
    return fillMissing(this.#frame, args);
  }

  /** Replaces whole values in the columns of their kind: one, a list, or a dict from old to new. */
  replace(...args: ReplaceArguments): DataFrame {
    return replaceValues(this.#frame, args);
  }
}
