import { isUnavailable, sqlState } from './errors';

const MAX_CALLS = 64;
const MAX_CHARACTERS = 1 << 20;
/** A batch does not wait for the one before once it has this many calls, or has waited this long. */
const ENOUGH_CALLS = 8;
const PATIENCE_MS = 3;
/** This soon after a batch has come back, more calls are likely to be on their way. */
const BUSY_MS = 2;
const MAX_ATTEMPTS = 3;
// A deadlock, or a unique key that another transaction took first: the next attempt sees that one's work.
const LOST_RACE = ['40P01', '23505'];

type Waiting = { order: string; request: string; resolve(reply: string): void; reject(error: unknown): void };

/** Runs requests as one statement, and so as one transaction, and gives each its reply. */
export type RunBatch = (requests: string[]) => Promise<string[]>;

/**
 * Group commit. On an idle node a request leaves at once. On a busy one it leaves with the others that gather while
 * the batch before is away, and they share one round trip and one flush. That matters because most of a lone call's
 * cost is its transaction's.
 */
export class Batcher {
  readonly #waiting: Waiting[] = [];
  #away = 0;
  #returnedAt = 0;
  #isLeaving = false;
  #overtaking: NodeJS.Timeout | undefined;

  constructor(
    private readonly run: RunBatch,
    private readonly maxAway: number,
  ) {}

  /** A batch runs by `order`, so that any two batches take their locks in the same order. */
  submit(order: string, request: string): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ order, request, resolve, reject });
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#waiting.length === 0 || this.#isLeaving || this.#away === this.maxAway) return;
    if (this.#away === 0 || this.#waiting.length >= ENOUGH_CALLS) {
      this.#isLeaving = true;
      // Whatever else the same event asks for comes along. On a busy node, so does all that has reached its sockets.
      const isIdle = this.#away === 0 && performance.now() - this.#returnedAt > BUSY_MS;
      if (isIdle) process.nextTick(() => void this.#leave());
      else setImmediate(() => void this.#leave());
    } else {
      this.#overtaking ??= setTimeout(() => void this.#leave(), PATIENCE_MS);
    }
  }

  async #leave(): Promise<void> {
    clearTimeout(this.#overtaking);
    this.#overtaking = undefined;
    this.#isLeaving = false;
    if (this.#waiting.length === 0) return;
    this.#away++;
    const sent = this.#send(this.#takeBatch(), 1);
    this.#schedule();
    await sent;
    this.#away--;
    this.#returnedAt = performance.now();
    this.#schedule();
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
      for (const waiting of failed) waiting.reject(error);
    }
  }
}
