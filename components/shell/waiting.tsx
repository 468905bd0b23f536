'use client';

import { createContext, use, type ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import type { WaitingOnYou } from '@/server/conversations/types';
import { useResumeNotifications } from './resume-notifications';

const Waiting = createContext<WaitingOnYou | undefined>(undefined);

/** The viewer's pending items in all conversations. Undefined until they have loaded. */
export function useWaitingOnYou(): WaitingOnYou | undefined {
  return use(Waiting);
}

export function WaitingProvider({ children }: { children: ReactNode }): ReactNode {
  const { data } = trpc.composer.waitingOnYou.useSubscription();
  useResumeNotifications(data?.items);
  return <Waiting value={data}>{children}</Waiting>;
}
