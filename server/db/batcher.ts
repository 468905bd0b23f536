import { isUnavailable, sqlState } from './errors';

const MAX_CALLS = 64;
const MAX_CHARACTERS = 1 << 20;
const MAX_ATTEMPTS = 3;
// A deadlock, or a unique key that another transaction took first: the next attempt sees that one's work.
const LOST_RACE = ['40P01', '23505'];

type Waiting = { order: string; request: string; resolve(reply: string): void; reject(error: unknown): void };

/** Runs requests as one statement, and so as one transaction, and gives each its reply. */
export type RunBatch = (requests: string[]) => Promise<string[]>;

/**
 * Group commit. A request leaves at once while a lane is free. Otherwise it leaves with all the others that gather
 * until one is, so an idle node adds no delay, and a busy one pays for one round trip and one flush per batch.
 */
export class Batcher {
  readonly #waiting: Waiting[] = [];

  constructor(
    private readonly run: RunBatch,
    private freeLanes: number,
  ) {}

  /** A batch runs by `order`, so that any two batches take their locks in the same order. */
  submit(order: string, request: string): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ order, request, resolve, reject });
      if (this.freeLanes > 0) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.freeLanes--;
    while (this.#waiting.length > 0) await this.#send(this.#takeBatch(), 1);
    this.freeLanes++;
  }

  #takeBatch(): Waiting[] {
    let count = 0;
    let characters = 0;
    for (const { request } of this.#waiting) {
      characters += request.length;
      if (++count === MAX_CALLS || characters > MAX_CHARACTERS) break;
    }
    return this.#waiting.splice(0, count).sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order));
  }

  async #send(batch: Waiting[], attempt: number): Promise<void> {
    try {
      const replies = await this.run(batch.map(({ request }) => request));
      replies.forEach((reply, index) => batch[index]?.resolve(reply));
    } catch (error) {
      const state = isUnavailable(error) ? undefined : sqlState(error);
      if (state && (batch.length > 1 || (LOST_RACE.includes(state) && attempt < MAX_ATTEMPTS))) {
        // PostgreSQL rolled it all back. Sent alone, one call's error is no other's.
        for (const waiting of batch) await this.#send([waiting], attempt + 1);
        return;
      }
      // In an outage those still waiting would each sit out the same timeout.
      const failed = isUnavailable(error) ? [...batch, ...this.#waiting.splice(0)] : batch;
      for (const { reject } of failed) reject(error);
    }
  }
}
