import { SquareIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useToastError } from '@/components/shell/use-toast-error';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/confirm';
import type { ToolPartView } from '@/server/conversations/types';
import { composerMessages } from './messages';
import { useCallNames } from './use-call-names';

type StopButtonProps = { conversationId: string; runId: string; unsettled: ToolPartView[] };

/** Stops at once while the model is only writing. It asks first when that would cancel an operation. */
export function StopButton({ conversationId, runId, unsettled }: StopButtonProps): ReactNode {
  const t = useT(composerMessages);
  const names = useCallNames(unsettled);
  const [asking, setAsking] = useState(false);
  const { mutate } = trpc.runs.stop.useMutation(useToastError());
  const stop = (): void => mutate({ conversationId, runId });
  const waits = unsettled.some(({ status }) => status === 'pending');
  if (asking && !waits) setAsking(false);
  return (
    <Confirm
      open={asking}
      onOpenChange={(open) => (open && !waits ? stop() : setAsking(open))}
      title={t('stopTitle')}
      description={t('stopHint', { names })}
      confirmLabel={t('stop')}
      cancelLabel={t('keepWaiting')}
      onConfirm={stop}
    >
      <Button variant="secondary" size="icon" className="rounded-full" aria-label={t('stop')} title={t('stop')}>
        <SquareIcon className="size-3 fill-current" />
      </Button>
    </Confirm>
  );
}
