import { useId, type ReactNode } from 'react';
import type { Outgoing } from '@/components/chat/rows';
import { useT } from '@/components/i18n/use-t';
import { useToastError } from '@/components/shell/use-toast-error';
import { trpc } from '@/components/trpc/client';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { QueuedMessage, ToolPartView } from '@/server/conversations/types';
import { composerMessages } from './messages';
import { useAimedClicks } from './use-aimed-clicks';
import { useCallNames } from './use-call-names';

const PREVIEW_LENGTH = 300;

type QueueProps = {
  conversationId: string;
  messages: QueuedMessage[];
  /** On their way to the queue. */
  sending: Outgoing[];
  live: boolean;
  unsettled: ToolPartView[];
  onWithdrawn: (text: string) => void;
};

/** Messages that were sent while a run was live. */
export function Queue({ conversationId, messages, sending, live, unsettled, onWithdrawn }: QueueProps): ReactNode {
  const t = useT(composerMessages);
  const noteId = useId();
  const names = useCallNames(unsettled);
  const aimed = useAimedClicks<HTMLUListElement>(messages.map(({ id }) => id));
  const toastError = useToastError();
  const sendNow = trpc.runs.sendQueued.useMutation(toastError);
  const withdraw = trpc.runs.withdraw.useMutation({
    ...toastError,
    onMutate: ({ messageId }) => messages.find(({ id }) => id === messageId)?.text,
    onSuccess: (_reply, _input, text) => text && onWithdrawn(text),
  });
  const busy = sendNow.isPending || withdraw.isPending;

  return (
    <section aria-label={t('queuedMessages')} className="animate-in border-b py-2.5 text-sm fade-in">
      <ul className="max-h-[18dvh] overflow-y-auto" {...aimed}>
        {messages.map(({ id, text, held }) => (
          <QueueRow key={id} label={t(held ? 'held' : 'queued')} text={text}>
            <div className="flex gap-1">
              <Button
                variant="ghost"
                size="xs"
                aria-disabled={busy}
                onClick={() => busy || withdraw.mutate({ conversationId, messageId: id })}
              >
                {t('withdraw')}
              </Button>
              <Button
                variant="outline"
                size="xs"
                aria-describedby={noteId}
                aria-disabled={busy}
                onClick={() => busy || sendNow.mutate({ conversationId, messageId: id })}
              >
                {t('sendNow')}
              </Button>
            </div>
          </QueueRow>
        ))}
        {sending.map(({ messageId, text }) => (
          <QueueRow key={messageId} label={t('sending')} text={text} />
        ))}
      </ul>
      <p id={noteId} className="px-5 pt-1 text-xs leading-relaxed wrap-anywhere text-muted-foreground">
        {t(sending.length > 0 || messages.some(({ held }) => !held) ? 'queuedHint' : 'heldHint')}{' '}
        {live && (unsettled.length > 0 ? t('sendNowCancels', { names }) : t('sendNowInterrupts'))}
      </p>
    </section>
  );
}

function QueueRow({ label, text, children }: { label: string; text: string; children?: ReactNode }): ReactNode {
  const preview = text.slice(0, PREVIEW_LENGTH);
  return (
    <li className="flex min-h-9 flex-wrap items-center justify-end gap-x-2 gap-y-1 py-1 pr-3 pl-4">
      <Badge>{label}</Badge>
      <p dir="auto" className="min-w-40 flex-1 truncate" title={preview}>
        {preview}
      </p>
      {children}
    </li>
  );
}
