import { useMutation } from '@tanstack/react-query';
import { ArrowDownIcon } from 'lucide-react';
import { useLayoutEffect, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import type { Environment } from '@/server/environment';
import { LoadMore } from './load-more';
import { Step, UserMessage } from './message';
import { chatMessages } from './messages';
import type { Row } from './rows';
import { RunStatus, Working } from './run-status';
import type { Transcript } from './transcript-state';
import { useFollowScroll } from './use-follow-scroll';

type TranscriptViewProps = {
  conversationId: string;
  environment: Environment;
  transcript: Transcript | undefined;
  rows: Row[];
  loadOlder: (before: number) => Promise<void>;
};

export function TranscriptView({
  conversationId,
  environment,
  transcript,
  rows,
  loadOlder,
}: TranscriptViewProps): ReactNode {
  const t = useT(chatMessages);
  const { scrollerRef, following, follow } = useFollowScroll(rows[0]?.id);
  const older = useMutation({ mutationFn: loadOlder });
  const oldest = transcript?.hasOlder ? transcript.messages[0] : undefined;

  // Whoever sends a message wants to see its answer, wherever they had scrolled to.
  const lastId = rows.at(-1)?.id;
  const outgoingId = rows.at(-1)?.role === 'user' && lastId !== transcript?.messages.at(-1)?.id ? lastId : undefined;
  useLayoutEffect(() => {
    if (outgoingId) follow();
  }, [outgoingId, follow]);

  return (
    <div className="relative min-h-16 flex-1">
      <div
        ref={scrollerRef}
        data-scroller
        role="region"
        aria-label={t('transcript')}
        tabIndex={0}
        className="absolute inset-0 overflow-x-hidden overflow-y-auto -outline-offset-2 contain-strict [scrollbar-gutter:stable_both-edges]"
      >
        <div className="mx-auto flex w-full max-w-3xl flex-col gap-3 px-4 pt-2 pb-6 text-[0.9375rem] leading-relaxed md:px-7">
          {oldest && (
            <LoadMore loading={older.isPending} failed={older.isError} onLoad={() => older.mutate(oldest.seq)}>
              {t(older.isError ? 'olderFailed' : 'older')}
            </LoadMore>
          )}
          {rows.map((row) =>
            row.role === 'user' ? (
              <UserMessage key={row.id} parts={row.parts} />
            ) : (
              <Step
                key={row.id}
                conversationId={conversationId}
                environment={environment}
                parts={row.parts}
                streaming={row.streaming}
                cutShort={row.cutShort}
                answer={row.answer}
              />
            ),
          )}
          {transcript && !outgoingId ? (
            <RunStatus transcript={transcript} />
          ) : rows.length > 0 ? (
            <Working />
          ) : (
            <Loading />
          )}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-3 top-0 h-4 bg-linear-to-b from-background" />
      <div className="pointer-events-none absolute inset-x-3 bottom-0 h-5 bg-linear-to-t from-background" />
      {!following && (
        <Button
          variant="outline"
          size="icon"
          aria-label={t('toLatest')}
          onClick={follow}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 animate-in rounded-full shadow-raised fade-in"
        >
          <ArrowDownIcon />
        </Button>
      )}
    </div>
  );
}

function Loading(): ReactNode {
  return (
    <div className="mt-4 animate-in space-y-3 delay-300 fill-mode-both fade-in">
      <Skeleton className="mb-8 ml-auto h-10 w-2/5 rounded-2xl" />
      <Skeleton className="h-4 w-4/5" />
      <Skeleton className="h-4 w-3/5" />
    </div>
  );
}
