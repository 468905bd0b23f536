import { setTimeout as sleep } from 'node:timers/promises';
import { persist } from '../db/persist';
import { hints } from './hints';
import type { Hub, Topic } from './hub';

const PACE_MS = 200;

/** Like `hints`, for a topic that can be very busy: the first hint comes at once, and then a few a second at most. */
export async function* pacedHints(hub: Hub, topic: Topic, signal: AbortSignal): AsyncGenerator<void> {
  for await (const _ of hints(hub, [topic], signal)) {
    yield;
    await sleep(PACE_MS, undefined, { signal });
  }
}

/** Yields what `read` gives: first, and then each time that a wake-up turns out to have changed it. */
export async function* liveValue<T>(
  wakeUps: AsyncIterable<unknown>,
  signal: AbortSignal,
  read: () => Promise<T>,
): AsyncGenerator<T> {
  let previous: string | undefined;
  for await (const _ of wakeUps) {
    const value = await persist(read, signal);
    const text = JSON.stringify(value);
    if (text !== previous) yield value;
    previous = text;
  }
}
