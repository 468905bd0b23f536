import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { TONES } from '@/components/ui/tones';
import type { CallReport, TimelineEvent } from '@/server/inspector/types';
import { count, duration, msBetween, toMillisecond } from './format';
import { Section } from './section';
import { TONE_LOOKS } from './tones';
import { ViewLink } from './view-link';

function Event({ event, start }: { event: TimelineEvent; start: string }): ReactNode {
  const { variant, Icon } = TONE_LOOKS[event.tone];
  const offset = (time: string): string => `+${duration(msBetween(start, time))}`;
  return (
    <li className="relative flex gap-3 pb-3 before:absolute before:top-5 before:bottom-0 before:left-2.5 before:border-l before:border-input last:pb-0 last:before:hidden">
      <span className={cn('grid size-5 shrink-0 place-items-center rounded-full', TONES[variant])}>
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 space-y-0.5 text-xs leading-relaxed wrap-anywhere text-muted-foreground">
        <p className="text-sm text-foreground">
          {event.title}{' '}
          {event.code !== 'ok' && (
            <code className={cn('inline-block rounded px-1 py-0.5 text-xs', TONES[variant])}>
              {event.httpStatus} {event.code}
            </code>
          )}
        </p>
        {event.count > 1 && (
          <p>
            {count(event.count)} times, the last at {offset(event.lastAt)}
          </p>
        )}
        {event.operationId && (
          <p>
            The app named <bdi className="font-mono text-foreground">{event.operationId}</bdi>
          </p>
        )}
        {event.tokenOf && (
          <p>
            It carried the token of{' '}
            <ViewLink change={{ call: event.tokenOf }} className="underline">
              another tool call
            </ViewLink>
          </p>
        )}
        {event.detail && <p>{event.detail}</p>}
        {event.advice && (
          <p>
            <strong className="font-medium text-foreground">Fix:</strong> {event.advice}
          </p>
        )}
      </div>
      <time
        dateTime={event.at}
        title={toMillisecond(event.at)}
        className="pt-0.5 text-xs text-muted-foreground tabular-nums"
      >
        {offset(event.at)}
      </time>
    </li>
  );
}

export function Timeline({ call }: { call: CallReport }): ReactNode {
  return (
    <Section title="Timeline" aside={toMillisecond(call.createdAt)}>
      <ol>
        {call.timeline.map((event, index) => (
          <Event key={index} event={event} start={call.createdAt} />
        ))}
      </ol>
    </Section>
  );
}
