'use client';

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { httpLink, retryLink, splitLink, wsLink, type TRPCClient, type TRPCWebSocketClient } from '@trpc/client';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import type { AppRouter } from '@/server/trpc/router';
import { trpc } from './client';
import { errorCode, isPassing, retryDelayMs } from './errors';
import { fetchKeepingDigits } from './exact-json';
import { createSocket } from './socket';

const URL_PATH = '/api/trpc';
const SIGN_IN = '/sign-in';
const QUERY_RETRIES = 3;

/** A full page load, so that nothing of the last viewer stays in memory. */
function leaveIfSignedOut(error: unknown): void {
  if (errorCode(error) !== 'UNAUTHORIZED' || location.pathname.startsWith(SIGN_IN)) return;
  const here = location.pathname + location.search;
  location.replace(here === '/' ? SIGN_IN : `${SIGN_IN}?next=${encodeURIComponent(here)}`);
}

type Clients = { socket: TRPCWebSocketClient; queries: QueryClient; api: TRPCClient<AppRouter> };

function createClients(): Clients {
  const socket = createSocket();
  const queries = new QueryClient({
    queryCache: new QueryCache({ onError: leaveIfSignedOut }),
    mutationCache: new MutationCache({ onError: leaveIfSignedOut }),
    // The browser's idea of "offline" says nothing about a server on this machine.
    defaultOptions: {
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < QUERY_RETRIES && isPassing(error),
        retryDelay: retryDelayMs,
      },
      mutations: { networkMode: 'always' },
    },
  });
  const resubscribe = retryLink<AppRouter>({
    retry({ error }) {
      leaveIfSignedOut(error);
      return isPassing(error);
    },
    retryDelayMs,
  });
  const api = trpc.createClient({
    links: [
      splitLink({
        condition: ({ type }) => type === 'subscription',
        true: [resubscribe, wsLink({ client: socket })],
        false: httpLink({ url: URL_PATH, fetch: fetchKeepingDigits }),
      }),
    ],
  });
  return { socket, queries, api };
}

const ConnectionLost = createContext(false);

/** True from when the live connection breaks until it is back. */
export function useConnectionLost(): boolean {
  return use(ConnectionLost);
}

export function TrpcProvider({ children }: { children: ReactNode }): ReactNode {
  const [{ socket, queries, api }] = useState(createClients);
  const [lost, setLost] = useState(false);

  useEffect(() => {
    let wasLost = false;
    const watching = socket.connectionState.subscribe({
      next({ state, error }) {
        const isLost = state === 'connecting' && (wasLost || error !== null);
        // Queries may have missed changes. And a refused upgrade hides its cause: asking tells if the session has ended.
        if (isLost !== wasLost) void queries.invalidateQueries();
        wasLost = isLost;
        setLost(isLost);
      },
    });
    return () => watching.unsubscribe();
  }, [socket, queries]);

  return (
    <trpc.Provider client={api} queryClient={queries}>
      <QueryClientProvider client={queries}>
        <ConnectionLost value={lost}>{children}</ConnectionLost>
      </QueryClientProvider>
    </trpc.Provider>
  );
}
