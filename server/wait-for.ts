import { setTimeout as sleep } from 'node:timers/promises';

/** Gives work a grace period at shutdown: resolves once `condition` holds, or after `limitMs`. */
export async function waitFor(condition: () => boolean, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!condition() && performance.now() < deadline) await sleep(10);
}
