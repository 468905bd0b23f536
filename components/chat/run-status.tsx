import { CircleStopIcon, RefreshCwIcon, TriangleAlertIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { useT } from '@/components/i18n/use-t';
import { useClock } from '@/components/shell/clock';
import { formatDuration } from '@/components/shell/duration';
import { useToastError } from '@/components/shell/use-toast-error';
import { trpc } from '@/components/trpc/client';
import { Alert, AlertDescription, AlertTitle } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import type { RunView } from '@/server/conversations/types';
import { chatMessages } from './messages';
import { isSettled, latestCalls, type Transcript } from './transcript-state';

/** What the latest run is doing, at the end of the transcript. */
export function RunStatus({ transcript }: { transcript: Transcript }): ReactNode {
  const t = useT(chatMessages);
  const { id, run, messages, streaming } = transcript;
  const awaitsModel = run.status === 'running' && !streaming && latestCalls(messages).every(isSettled);
  return (
    <>
      {awaitsModel && (run.retrying ? <Retrying {...run.retrying} /> : <Working />)}
      {run.status === 'failed' && <Failed conversationId={id} run={run} />}
      {run.status === 'stopped' && (
        <p className="flex items-center gap-1.5 text-sm text-muted-foreground">
          <CircleStopIcon className="size-4" /> {t('stopped')}
        </p>
      )}
      {/* Streamed text is not a live region, which would be read out piece by piece. This line is. */}
      <p role="status" data-run-status={run.status} className="sr-only">
        {t(`announce.${run.status}`)}
      </p>
    </>
  );
}

export function Working(): ReactNode {
  return (
    <div aria-hidden className="flex h-6 items-center gap-1">
      {['0ms', '200ms', '400ms'].map((animationDelay) => (
        <span
          key={animationDelay}
          style={{ animationDelay }}
          className="size-1.5 animate-breathe rounded-full bg-primary [animation-duration:1.2s]"
        />
      ))}
    </div>
  );
}

function Retrying({ attempt, message, nextAt }: NonNullable<RunView['retrying']>): ReactNode {
  const t = useT(chatMessages);
  const locale = useLocale();
  const wait = useClock((now) => Math.max(0, Date.parse(nextAt) - now));
  return (
    <Alert variant="pending" aria-live="off">
      <RefreshCwIcon />
      <AlertTitle>
        {wait > 500 ? t('retryingIn', { attempt, wait: formatDuration(wait, locale) }) : t('retryingNow', { attempt })}
      </AlertTitle>
      <AlertDescription>{message}</AlertDescription>
    </Alert>
  );
}

function Failed({ conversationId, run }: { conversationId: string; run: RunView }): ReactNode {
  const t = useT(chatMessages);
  const retry = trpc.runs.retry.useMutation(useToastError());
  return (
    <Alert variant="destructive">
      <TriangleAlertIcon />
      <AlertTitle>{t('failed')}</AlertTitle>
      <AlertDescription>{run.error?.message}</AlertDescription>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 pt-2">
        <Button
          variant="outline"
          size="sm"
          disabled={retry.isPending}
          onClick={() => retry.mutate({ conversationId, runId: run.id })}
        >
          <RefreshCwIcon /> {t('retry')}
        </Button>
        <span className="text-xs">{t('retryHint')}</span>
      </div>
    </Alert>
  );
}
