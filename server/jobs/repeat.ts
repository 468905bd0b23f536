import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isUnavailable } from '../db/errors';

export type Repeating = { stop(): Promise<void> };

/** Runs `task` with `intervalMs` between runs, or at once again while it says that it has more to do. */
export function repeat(name: string, intervalMs: number, log: Logger, task: () => Promise<boolean | void>): Repeating {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loop = (async (): Promise<void> => {
    let isOutage = false;
    while (!signal.aborted) {
      let hasMore: boolean | void = false;
      try {
        hasMore = await task();
        if (isOutage) log.info(`${name}: the database is back`);
        isOutage = false;
      } catch (error) {
        if (!isUnavailable(error)) log.error({ err: error }, `${name} failed`);
        else if (!isOutage) log.warn(`${name}: the database is unavailable`);
        isOutage = isUnavailable(error);
      }
      if (!hasMore) await sleep(intervalMs, undefined, { signal }).catch(() => undefined);
    }
  })();
  return {
    async stop() {
      stopping.abort();
      await loop;
    },
  };
}
