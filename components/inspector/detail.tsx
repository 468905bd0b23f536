import { TriangleAlertIcon, XIcon } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import { isPassing } from '@/components/trpc/errors';
import { Alert, AlertDescription, AlertTitle } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import type { CallInspection, Diagnosis, PayloadName } from '@/server/inspector/types';
import { Actions } from './actions';
import { Binding, Expiries } from './facts';
import { Failure } from './failure';
import { duration, fromNow, msBetween } from './format';
import { Payload } from './payload';
import { StatusBadge } from './status';
import { Timeline } from './timeline';
import { TONE_LOOKS } from './tones';
import { closeDetail } from './use-shortcuts';
import { Waterfall } from './waterfall';

function Verdict({ diagnosis: { tone, summary, advice } }: { diagnosis: Diagnosis }): ReactNode {
  const { variant, Icon } = TONE_LOOKS[tone];
  return (
    <Alert variant={variant} role="status" aria-label="Diagnosis">
      <Icon />
      <AlertTitle className={tone === 'neutral' ? 'text-foreground' : undefined}>{summary}</AlertTitle>
      {advice && <AlertDescription className="text-[0.8125rem]">{advice}</AlertDescription>}
    </Alert>
  );
}

function Mismatches({ toolCallId }: { toolCallId: string }): ReactNode {
  const { data, error } = trpc.operations.mismatches.useQuery({ toolCallId }, { refetchOnWindowFocus: false });
  if (!data?.length) return <Failure error={error} />;
  return (
    <Alert variant="pending">
      <TriangleAlertIcon />
      <AlertTitle>The result does not match the tool&apos;s outputSchema. It was delivered anyway.</AlertTitle>
      <ul className="font-mono text-xs leading-relaxed">
        {data.map((mismatch, index) => (
          <li key={index}>{mismatch}</li>
        ))}
      </ul>
    </Alert>
  );
}

function Payloads({ call: { toolCallId, status, payloads } }: { call: CallInspection }): ReactNode {
  const titles: [PayloadName, string][] = [
    ['outcome', status === 'completed' ? 'Result' : 'Error'],
    ['lateOutcome', 'Late outcome'],
    ['modelOutput', 'Given to the model'],
    ['input', 'Input'],
    ['data', 'Data'],
  ];
  return titles.map(([name, title]) => {
    const preview = payloads[name];
    // A late outcome changes what the model is given, so that is read afresh when its size changes.
    const key = name === 'modelOutput' ? preview?.bytes : name;
    return preview && <Payload key={key} {...{ title, toolCallId, name, preview }} raw={name === 'modelOutput'} />;
  });
}

function waiting({ deferredAt, settledAt, expiresAt, now }: CallInspection): string | undefined {
  if (!deferredAt) return undefined;
  const wait = duration(msBetween(deferredAt, settledAt ?? now));
  return settledAt ? `waited ${wait}` : `waiting for ${wait}, expires ${fromNow(expiresAt, now)}`;
}

/** One tool call, deferred or not. It stays live while the list is paused. */
export function Detail({ toolCallId }: { toolCallId: string }): ReactNode {
  const { data: call, error } = trpc.operations.inspect.useQuery(
    { toolCallId },
    { refetchInterval: ({ state }) => (!state.error || isPassing(state.error)) && 1000 },
  );
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    // What opened the pane may be gone: a narrow screen hides the list, and a link in the last pane went with it.
    if (document.activeElement === document.body || !document.activeElement?.checkVisibility()) pane.current?.focus();
  }, []);

  return (
    <aside
      ref={pane}
      tabIndex={-1}
      aria-label="Operation detail"
      className="relative min-w-0 flex-1 overflow-y-auto outline-none @4xl:max-w-3xl @4xl:flex-[1.1] @4xl:border-l"
    >
      <div className="sticky top-0 z-10 flex items-start gap-3 bg-background p-3 md:px-5 md:pt-5">
        <div className="min-w-0 flex-1 space-y-1.5">
          {call && (
            <>
              <h2 className="line-clamp-2 font-mono text-base font-medium wrap-anywhere">
                <bdi>{call.operationId ?? call.toolName}</bdi>
              </h2>
              <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs wrap-anywhere text-muted-foreground">
                <StatusBadge status={call.status} />
                {[call.appId, call.toolName, call.environment, waiting(call)].filter(Boolean).join(' · ')}
              </p>
            </>
          )}
        </div>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Close the detail"
          aria-keyshortcuts="Escape"
          onClick={closeDetail}
        >
          <XIcon />
        </Button>
      </div>
      <div className="space-y-5 px-3 pb-10 md:px-5">
        <Failure error={error} />
        {!call && !error && <Skeleton className="h-64 rounded-xl" />}
        {call && (
          <>
            <div className="space-y-3">
              <Verdict diagnosis={call.diagnosis} />
              {call.status === 'completed' && <Mismatches toolCallId={toolCallId} />}
              <Actions call={call} />
            </div>
            <Timeline call={call} />
            <Waterfall call={call} />
            <Payloads call={call} />
            <Binding call={call} />
            <Expiries call={call} />
          </>
        )}
      </div>
    </aside>
  );
}
