import { isTRPCClientError } from '@trpc/client';
import type { TRPC_ERROR_CODE_KEY } from '@trpc/server';
import type { AppRouter } from '@/server/trpc/router';

/** Undefined when the server gave no answer. */
export function errorCode(error: unknown): TRPC_ERROR_CODE_KEY | undefined {
  return isTRPCClientError<AppRouter>(error) ? error.data?.code : undefined;
}

/** Whether the same request may succeed a moment later. */
export function isPassing(error: unknown): boolean {
  const code = errorCode(error);
  return code === undefined || code === 'SERVICE_UNAVAILABLE' || code === 'INTERNAL_SERVER_ERROR';
}

/** Jittered, so that a restarted server does not get every tab back in the same instant. */
export function retryDelayMs(attempt: number): number {
  return Math.min(200 * 2 ** attempt, 4000) * (0.5 + Math.random() / 2);
}
