import type { Failure } from './failure';

export type Patience = {
  /** The wait before each further attempt, give or take a fifth. */
  delaysMs: readonly number[];
  /** A provider that asks for a longer wait than this fails the step at once. */
  longestWaitMs: number;
  /** Each stall has already taken long, so fewer of them are retried. */
  stallRetries: number;
};

export const PATIENCE: Patience = {
  delaysMs: [500, 1000, 2000, 4000, 8000, 10_000],
  longestWaitMs: 120_000,
  stallRetries: 2,
};

/** How long to wait after the last of `failures`, or `undefined` to give up. */
export function delayAfter(failures: Failure[], patience: Patience): number | undefined {
  const backoffMs = patience.delaysMs[failures.length - 1];
  const askedMs = failures.at(-1)?.retryAfterMs ?? 0;
  const stalls = failures.filter(({ remedy }) => remedy === 'stall').length;
  if (backoffMs === undefined || askedMs > patience.longestWaitMs || stalls > patience.stallRetries) return undefined;
  // Jitter only adds to the provider's time, so that steps refused together return neither early nor together.
  return Math.ceil(Math.max(askedMs, 0.8 * backoffMs) + 0.4 * backoffMs * Math.random());
}
