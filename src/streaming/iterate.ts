// A query as an async iterator: its sink hands each batch to the loop, and waits until the loop asks for the next.
import type { Relation } from "../plan/index.js";
import type { StreamingQuery } from "./query.js";
import type { Batch, Sink } from "./sinks.js";

interface Offer {
  readonly rows: Relation;
  readonly done: () => void;
}

class LoopSink implements Sink {
  readonly description = "for await";
  #offer!: (offer: Offer | undefined) => void;
  offered = this.#nextOffer();

  #nextOffer(): Promise<Offer | undefined> {
    return new Promise((resolve) => (this.#offer = resolve));
  }

  write({ rows, stopped }: Batch): Promise<void> {
    return new Promise((resolve, reject) => {
      stopped.throwIfAborted();
      const abandon = (): void => reject(stopped.reason);
      stopped.addEventListener("abort", abandon);
      const done = (): void => {
        stopped.removeEventListener("abort", abandon);
        this.offered = stopped.aborted ? Promise.resolve(undefined) : this.#nextOffer();
        resolve();
      };
      this.#offer({ rows, done });
    });
  }

  end(): void {
    this.#offer(undefined);
    this.offered = Promise.resolve(undefined);
  }
}

/** An iterator cannot tell `break` from an error, so the batch in which a loop is left is not done. */
export async function* iterateBatches<Frame>(
  start: (sink: Sink) => Promise<StreamingQuery>,
  frameOf: (rows: Relation) => Frame,
): AsyncGenerator<Frame> {
  const sink = new LoopSink();
  const query = await start(sink);
  void query.ended.then(() => sink.end());
  try {
    for (let offer = await sink.offered; offer; offer = await sink.offered) {
      yield frameOf(offer.rows);
      offer.done();
    }
    await query.awaitTermination();
  } finally {
    await query.stop();
  }
}
