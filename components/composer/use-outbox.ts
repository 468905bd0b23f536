import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { hasMessage, type Transcript } from '@/components/chat/transcript-state';
import { useViewer } from '@/components/shell/viewer';
import { trpc } from '@/components/trpc/client';
import type { Environment } from '@/server/environment';
import {
  beginAttempt,
  confirmAttempt,
  draftSlot,
  moveDraft,
  readAttempts,
  returnAttempt,
  type Attempt,
} from './drafts';

const SEND_TIMEOUT_MS = 20_000;
const MUTATION_KEY = ['send'];

type OutboxOptions = {
  conversationId: string;
  exists: boolean;
  environment: Environment;
  transcript: Transcript | undefined;
  onStarted: (conversationId: string) => void;
};

export type Outbox = {
  /** Where this conversation's draft is kept. */
  slot: string;
  send: (text: string) => void;
  /** Sent from here, and not yet in the transcript or the queue. */
  outgoing: Attempt[];
  /** Why the last send failed. */
  error: { message: string } | undefined;
};

/** Sends messages in order. One that fails goes back to the text box, even if the user has moved on to another page. */
export function useOutbox({ conversationId, exists, environment, transcript, onStarted }: OutboxOptions): Outbox {
  const { userId } = useViewer();
  const { client } = trpc.useUtils();
  const queries = useQueryClient();
  const [outgoing, setOutgoing] = useState<Attempt[]>([]);
  const [failure, setFailure] = useState<{ messageId: string; error: Error }>();
  const slot = draftSlot(userId, exists ? conversationId : undefined);
  const mounted = useRef(false);

  /** An attempt moves with its draft when a new conversation begins, so it is in one of these. */
  const slotsOf = (attempt: Attempt): string[] => [slot, draftSlot(userId, attempt.conversationId)];

  const { mutate } = useMutation({
    mutationKey: MUTATION_KEY,
    scope: { id: conversationId },
    mutationFn: ({ conversationId, messageId, text, environment }: Attempt & { environment?: Environment }) =>
      client.runs.send.mutate(
        { conversationId, messageId, text, environment },
        { signal: AbortSignal.timeout(SEND_TIMEOUT_MS) },
      ),
    onSuccess(_, attempt) {
      for (const place of slotsOf(attempt)) confirmAttempt(place, attempt.messageId);
      if (exists || !mounted.current) return;
      moveDraft(slot, draftSlot(userId, attempt.conversationId));
      onStarted(attempt.conversationId);
    },
    onError(error, attempt) {
      for (const place of slotsOf(attempt)) returnAttempt(place, attempt.messageId);
      setOutgoing((attempts) => attempts.filter(({ messageId }) => messageId !== attempt.messageId));
      setFailure({ messageId: attempt.messageId, error });
    },
  });

  // Attempts that nothing in this page is sending were cut off by a reload.
  useEffect(() => {
    mounted.current = true;
    if (queries.isMutating({ mutationKey: MUTATION_KEY }) === 0) {
      for (const { messageId } of readAttempts(slot).toReversed()) returnAttempt(slot, messageId);
    }
    return () => void (mounted.current = false);
  }, [queries, slot]);

  const { messages, queued } = transcript ?? {};
  useEffect(() => {
    if (!messages || !queued) return;
    for (const { messageId } of readAttempts(slot))
      if (hasMessage({ messages, queued }, messageId)) confirmAttempt(slot, messageId);
  }, [messages, queued, slot]);

  const arrived = ({ messageId }: { messageId: string }): boolean =>
    transcript !== undefined && hasMessage(transcript, messageId);
  if (outgoing.some(arrived)) setOutgoing(outgoing.filter((attempt) => !arrived(attempt)));
  if (failure && arrived(failure)) setFailure(undefined);

  function send(text: string): void {
    const attempt = beginAttempt(slot, conversationId, text);
    setFailure(undefined);
    setOutgoing((attempts) => [...attempts, attempt]);
    mutate({ ...attempt, environment: exists ? undefined : environment });
  }

  return { slot, send, outgoing, error: failure?.error };
}
