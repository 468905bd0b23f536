import { skipToken } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { isLive, isSettled, latestCalls, type Transcript } from '@/components/chat/transcript-state';
import { trpc } from '@/components/trpc/client';
import type { PendingToolResult } from '@/server/conversations/types';
import type { Environment } from '@/server/environment';
import { restoreText } from './drafts';
import { MessageBox } from './message-box';
import { PendingPanel } from './pending-panel';
import { Queue } from './queue';
import { StopButton } from './stop-button';
import type { Outbox } from './use-outbox';

const NONE: PendingToolResult[] = [];

type ComposerProps = {
  conversationId: string;
  exists: boolean;
  environment: Environment;
  transcript: Transcript | undefined;
  outbox: Outbox;
};

/** The foot of the chat: what the run waits for, the messages that wait for the run, and the text box. */
export function Composer({ conversationId, exists, environment, transcript, outbox }: ComposerProps): ReactNode {
  const textareaRef = useRef<HTMLTextAreaElement>(null);
  const { data: pending = NONE } = trpc.composer.pendingToolResults.useSubscription(
    exists ? { conversationId } : skipToken,
  );
  const live = transcript !== undefined && isLive(transcript);
  const calls = live ? latestCalls(transcript.messages) : [];
  const unsettled = calls.filter((call) => !isSettled(call));
  const queued = transcript?.queued ?? [];
  const sending = live ? outbox.outgoing : [];

  // A card, a queued message or Stop takes the focus with it when it goes. On a phone, focusing would raise the keyboard.
  useEffect(() => {
    const unfocused = document.activeElement === document.body && getSelection()?.isCollapsed !== false;
    if (unfocused && matchMedia('(pointer: fine)').matches) textareaRef.current?.focus();
  }, [pending.length, queued.length, live, exists]);
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) textareaRef.current?.focus();
  }, []);

  return (
    <div className="mx-auto flex max-h-[78%] w-full max-w-3xl shrink-0 flex-col px-3 pb-3 md:px-4 md:pb-5">
      {pending.length > 0 && <PendingPanel items={pending} calls={calls} />}
      <div className="relative flex shrink-0 flex-col rounded-3xl border border-input bg-card shadow-raised transition-colors has-[textarea:focus]:border-ring">
        {queued.length + sending.length > 0 && (
          <Queue
            conversationId={conversationId}
            messages={queued}
            sending={sending}
            live={live}
            unsettled={unsettled}
            onWithdrawn={(text) => restoreText(outbox.slot, text)}
          />
        )}
        <MessageBox environment={environment} pending={pending} live={live} outbox={outbox} textareaRef={textareaRef}>
          {live && <StopButton conversationId={conversationId} runId={transcript.run.id} unsettled={unsettled} />}
        </MessageBox>
      </div>
    </div>
  );
}
