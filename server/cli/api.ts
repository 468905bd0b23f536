import { createTRPCClient, httpLink, isTRPCClientError, type TRPCClient } from '@trpc/client';
import { parseExact } from '../json/exact';
import type { AppRouter } from '../trpc/router';
import { CommandError, EXIT } from './failure';
import { findTarget } from './target';

export type Api = TRPCClient<AppRouter>;

const TIMEOUT_MS = 60_000;

function explain(error: unknown, url: string): unknown {
  if (!isTRPCClientError<AppRouter>(error)) return error;
  if (error.data?.code === 'UNAUTHORIZED') {
    return new CommandError(`Fermata at ${url} refused the key. Set FERMATA_API_KEY to an admin’s API key.`);
  }
  if (error.data?.code === 'SERVICE_UNAVAILABLE') return new CommandError(error.message, EXIT.unreachable);
  if (error.data) return new CommandError(error.message);
  const problem = error.meta?.response
    ? 'did not answer as Fermata does.'
    : 'could not be reached. Is Fermata running?';
  return new CommandError(`${url} ${problem}`, EXIT.unreachable);
}

/** Runs `use` against the node that the environment points to, and puts its errors in the command line's words. */
export async function withApi<Result>(use: (api: Api) => Promise<Result>): Promise<Result> {
  const { url, key } = await findTarget();
  const link = httpLink<AppRouter>({
    url: `${url}/api/trpc`,
    headers: { authorization: `Bearer ${key}` },
    async fetch(input, init) {
      const response = await fetch(input, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
      // An app's 64-bit id is printed with all its digits.
      return { ok: response.ok, json: async () => parseExact(await response.text()) };
    },
  });
  try {
    return await use(createTRPCClient<AppRouter>({ links: [link] }));
  } catch (error) {
    throw explain(error, url);
  }
}
