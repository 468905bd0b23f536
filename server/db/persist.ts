import { setTimeout as sleep } from 'node:timers/promises';
import { isUnavailable } from './errors';

const RETRY_MS = 250;

/** Repeats an idempotent write through an outage, until `signal` aborts. For work that nobody else could redo. */
export async function persist<T>(write: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      await sleep(RETRY_MS * (1 + Math.random()), undefined, { signal });
    }
  }
}
