import { useId, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useToastError } from '@/components/shell/use-toast-error';
import { trpc } from '@/components/trpc/client';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { QueuedMessage, ToolPartView } from '@/server/conversations/types';
import { composerMessages } from './messages';
import { allowOnlySingleClicks } from './single-clicks';
import { useCallNames } from './use-call-names';

const PREVIEW_LENGTH = 300;

type QueueProps = {
  conversationId: string;
  messages: QueuedMessage[];
  live: boolean;
  unsettled: ToolPartView[];
  onWithdrawn(text: string): void;
};

/** Messages that were sent while a run was live. */
export function Queue({ conversationId, messages, live, unsettled, onWithdrawn }: QueueProps): ReactNode {
  const t = useT(composerMessages);
  const noteId = useId();
  const names = useCallNames(unsettled);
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
      <ul className="max-h-[18dvh] overflow-y-auto" onClickCapture={allowOnlySingleClicks}>
        {messages.map(({ id, text, held }) => (
          <li key={id} className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1 py-1 pr-3 pl-4">
            <Badge>{t(held ? 'held' : 'queued')}</Badge>
            <p dir="auto" className="min-w-40 flex-1 truncate" title={text.slice(0, PREVIEW_LENGTH)}>
              {text.slice(0, PREVIEW_LENGTH)}
            </p>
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
          </li>
        ))}
      </ul>
      <p id={noteId} className="px-5 pt-1 text-xs leading-relaxed wrap-anywhere text-muted-foreground">
        {t(messages.some(({ held }) => !held) ? 'queuedHint' : 'heldHint')}{' '}
        {live && (unsettled.length > 0 ? t('sendNowCancels', { names }) : t('sendNowInterrupts'))}
      </p>
    </section>
  );
}
