import { FermataError, UnavailableError } from './errors.js';

export type RetryOptions = {
  /** Tries in all, the first included. Default 8. */
  attempts?: number;
  /** The bound on all tries and pauses together. Default 25,000, which fits in a tool's default timeout. */
  withinMs?: number;
};

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8_000;
const ATTEMPT_MS = 10_000;

// A completion can overtake the registration of its own deferral, so "not found" may only mean "not yet".
function mayPass(error: unknown): error is FermataError {
  return (
    error instanceof UnavailableError || (error instanceof FermataError && error.code === 'app_operation_not_found')
  );
}

/** The jitter is added to `Retry-After` too, or everyone who was told "1 second" would come back together. */
function pauseMs(attempt: number, { retryAfterSeconds }: FermataError): number {
  const half = Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1), LONGEST_PAUSE_MS) / 2;
  return Math.max(half, (retryAfterSeconds ?? 0) * 1000) + Math.random() * half;
}

export async function withRetries<T>(
  send: (signal: AbortSignal) => Promise<T>,
  { attempts = 8, withinMs = 25_000 }: RetryOptions = {},
): Promise<T> {
  const deadline = Date.now() + withinMs;
  for (let attempt = 1; ; attempt++) {
    try {
      return await send(AbortSignal.timeout(Math.max(1, Math.min(ATTEMPT_MS, Math.ceil(deadline - Date.now())))));
    } catch (error) {
      if (!mayPass(error) || attempt >= attempts) throw error;
      const pause = pauseMs(attempt, error);
      if (Date.now() + pause >= deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
