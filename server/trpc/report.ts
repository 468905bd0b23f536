import type { TRPCError } from '@trpc/server';
import type { Logger } from 'pino';

/** Logs the errors that are Fermata's own fault. Never the input, which can hold anything. */
export function reportTo(log: Logger): (failure: { error: TRPCError; path?: string }) => void {
  return ({ error, path }) => {
    if (error.code === 'INTERNAL_SERVER_ERROR') log.error({ err: error.cause ?? error, path }, 'procedure failed');
  };
}
