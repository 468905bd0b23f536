import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isUnavailable } from '../db/errors';

export type Repeating = { stop(): Promise<void> };

/** Runs `task` with `intervalMs` between runs, or at once again when it gives `true` for having more to do. */
export function repeat(name: string, intervalMs: number, log: Logger, task: () => Promise<unknown>): Repeating {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loop = (async (): Promise<void> => {
    let isOutage = false;
    while (!signal.aborted) {
      let hasMore = false;
      try {
        hasMore = (await task()) === true;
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
