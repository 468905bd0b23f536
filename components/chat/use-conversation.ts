import { useCallback, useEffect, useReducer, useState } from 'react';
import { useVisible } from '@/components/shell/use-visible';
import { trpc } from '@/components/trpc/client';
import { isPassing } from '@/components/trpc/errors';
import { skipToken } from '@tanstack/react-query';
import type { ConversationView } from '@/server/conversations/types';
import { reduceTranscript, type Transcript } from './transcript-state';

export type Conversation = {
  transcript: Transcript | undefined;
  /** Why it cannot be shown, when trying again would not help. */
  error: { message: string } | null;
  loadOlder: (before: number) => Promise<void>;
};

/** A conversation, kept live: read once, then followed from that read's cursor. `exists` is false until its first message. */
export function useConversation(conversationId: string, exists: boolean): Conversation {
  const { client } = trpc.useUtils();
  const [transcript, dispatch] = useReducer(reduceTranscript, undefined);
  const [start, setStart] = useState<ConversationView>();

  const read = trpc.conversations.get.useQuery(
    { conversationId },
    { enabled: exists && !start, gcTime: 0, structuralSharing: false, retry: (_, error) => isPassing(error) },
  );
  if (!start && read.data && read.isFetchedAfterMount) {
    setStart(read.data);
    dispatch({ type: 'snapshot', conversation: read.data });
  }

  const events = trpc.conversations.events.useSubscription(
    start ? { conversationId, lastEventId: start.cursor } : skipToken,
    {
      onData: ({ data }) => dispatch(data),
    },
  );

  const { mutate: markRead } = trpc.conversations.markRead.useMutation();
  const visible = useVisible();
  const status = transcript?.run.status;
  const runId = transcript?.run.id;
  const loaded = transcript !== undefined;
  const endedRun = status === 'completed' || status === 'failed' ? runId : undefined;
  useEffect(() => {
    if (visible && loaded) markRead({ conversationId });
  }, [visible, loaded, runId, endedRun, conversationId, markRead]);

  const loadOlder = useCallback(
    async (before: number) =>
      dispatch({ type: 'older', before, ...(await client.conversations.messages.query({ conversationId, before })) }),
    [client, conversationId],
  );

  // A subscription also holds an error while it reconnects, and that one must not take the transcript off the screen.
  return { transcript, error: events.status === 'error' ? events.error : read.error, loadOlder };
}
