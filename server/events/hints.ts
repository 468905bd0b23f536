import type { Hub, Topic } from './hub';

/** Hints can only be lost in ways that are followed by a wake-up for everyone. This is the net under that. */
const BACKSTOP_MS = 30_000;

/**
 * Yields at once, and again whenever there has been a hint since the last time, with the topics that were hinted.
 * It listens before the first yield, so a loop that reads on each misses nothing. A slow reader holds no backlog:
 * hints that arrive while it is busy count as one.
 */
export async function* hints(
  hub: Hub,
  topics: Topic[],
  signal: AbortSignal | undefined,
  backstopMs: number = BACKSTOP_MS,
): AsyncGenerator<ReadonlySet<Topic>> {
  let hinted = new Set(topics);
  let wake = (): void => undefined;
  const hint = (...more: Topic[]): void => {
    for (const topic of more) hinted.add(topic);
    wake();
  };
  const hintAll = (): void => hint(...topics);
  const stops = topics.map((topic) => hub.listen(topic, () => hint(topic)));
  const backstop = setInterval(hintAll, backstopMs);
  // Also on abort, since a consumer that is stuck on a dead socket never resumes this generator.
  const release = (): void => {
    for (const stop of stops) stop();
    clearInterval(backstop);
    signal?.removeEventListener('abort', release);
    wake();
  };
  signal?.addEventListener('abort', release);
  try {
    while (!signal?.aborted) {
      if (hinted.size === 0) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      const current = hinted;
      hinted = new Set();
      yield current;
    }
  } finally {
    release();
  }
}
