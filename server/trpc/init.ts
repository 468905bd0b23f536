import { initTRPC, TRPCError } from '@trpc/server';
import { z } from 'zod';
import type { Viewer } from '../auth/types';
import { isUnavailable } from '../db/errors';
import { describeIssues } from '../json/issues';
import { Refusal } from '../refusal';
import type { Services } from '../services';

export type Context = { services: Services; viewer: Viewer | undefined };

/** What the caller is told of an error that a procedure threw. */
export function toApiError(error: unknown): TRPCError {
  const cause = error instanceof TRPCError && error.code === 'INTERNAL_SERVER_ERROR' ? error.cause : error;
  if (cause instanceof TRPCError) return cause;
  if (cause instanceof Refusal) return new TRPCError({ code: cause.code, message: cause.message });
  if (isUnavailable(cause)) {
    return new TRPCError({ code: 'SERVICE_UNAVAILABLE', message: 'The database is unavailable. Try again shortly.' });
  }
  return new TRPCError({ code: 'INTERNAL_SERVER_ERROR', message: 'Fermata failed. Its log has the cause.', cause });
}

const t = initTRPC.context<Context>().create({
  isDev: false,
  // sse.ts sends subscriptions. This keeps tRPC's adapter from starting one that nothing would watch for a stall.
  sse: { enabled: false },
  errorFormatter: ({ shape, error }) =>
    error.code === 'BAD_REQUEST' && error.cause instanceof z.ZodError
      ? { ...shape, message: describeIssues(error.cause, 'input') }
      : shape,
});

export const router = t.router;

/** For anyone signed in. There is no public procedure. */
export const memberProcedure = t.procedure.use(async ({ ctx: { viewer }, next }) => {
  if (!viewer) throw new TRPCError({ code: 'UNAUTHORIZED', message: 'Sign in, or send an API key as a bearer token.' });
  const result = await next({ ctx: { viewer } });
  if (!result.ok) throw toApiError(result.error);
  return result;
});

export const adminProcedure = memberProcedure.use(({ ctx, next }) => {
  if (ctx.viewer.role !== 'admin') throw new TRPCError({ code: 'FORBIDDEN', message: 'Only admins can do this.' });
  return next();
});

/** A subscription's values. Its errors come after the middleware has returned, so they are mapped here. */
export async function* stream<T>(
  signal: AbortSignal | undefined,
  values: (signal: AbortSignal) => AsyncIterable<T>,
): AsyncGenerator<T> {
  try {
    yield* values(signal ?? new AbortController().signal);
  } catch (error) {
    if (!signal?.aborted) throw toApiError(error);
  }
}

/** Any UUID, in the lower case that the database returns. */
export const uuid = z.guid('must be a UUID').toLowerCase();

/** Text that PostgreSQL can store and compare as it is: no NUL and no lone surrogate. */
export const plainText = z
  .string()
  .refine((text) => text.isWellFormed() && !text.includes('\0'), 'must not hold NUL or a lone surrogate');
