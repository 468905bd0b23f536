import type { ReactNode } from 'react';
import type { CallReport, WaterfallCall } from '@/server/inspector/types';
import { count, duration, msBetween } from './format';
import { Section } from './section';
import { STATUSES } from './status';
import { ViewLink } from './view-link';

const ROW = 'grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)_4.5rem] items-center gap-2 px-3 py-1';
const MODEL_COLOR = 'var(--late)';
const IN_FLIGHT_COLOR = 'var(--input)';

type Span = { from: string; to: string; color: string };

function Track({ spans, whole }: { spans: Span[]; whole: Omit<Span, 'color'> }): ReactNode {
  const share = (from: string, to: string): number =>
    Math.max(0, msBetween(from, to)) / (msBetween(whole.from, whole.to) || 1);
  return (
    <>
      <span className="relative mr-0.75 h-2.5">
        {spans.map(({ from, to, color }, index) => (
          <span
            key={index}
            className="absolute inset-y-0 min-w-0.75 rounded-xs"
            style={{ left: `${100 * share(whole.from, from)}%`, width: `${100 * share(from, to)}%`, background: color }}
          />
        ))}
      </span>
      <span className="text-right text-muted-foreground tabular-nums">
        {duration(spans.reduce((total, { from, to }) => total + msBetween(from, to), 0))}
      </span>
    </>
  );
}

function spansOf({ createdAt, deferredAt, settledAt, status }: WaterfallCall, now: string): Span[] {
  const rest = { from: deferredAt ?? createdAt, to: settledAt ?? now, color: STATUSES[status].color };
  return deferredAt ? [{ from: createdAt, to: deferredAt, color: IN_FLIGHT_COLOR }, rest] : [rest];
}

/** The run's model steps and, under each, the calls that it made in parallel. */
export function Waterfall({ call: { run, now, toolCallId } }: { call: CallReport }): ReactNode {
  const whole = { from: run.createdAt, to: run.endedAt ?? now };
  return (
    <Section title="Run" aside={`${run.status}, ${duration(msBetween(whole.from, whole.to))}`}>
      <ol
        tabIndex={0}
        aria-label="Model steps"
        className="relative max-h-80 overflow-y-auto rounded-xl border bg-card py-1.5 text-xs"
      >
        {run.steps.map((step) => (
          <li key={step.number}>
            <div className={ROW}>
              <span className="truncate">Model step {step.number}</span>
              <Track whole={whole} spans={[{ from: step.startedAt, to: step.endedAt, color: MODEL_COLOR }]} />
            </div>
            {step.calls.map((call) => {
              const { Icon, label, color } = STATUSES[call.status];
              return (
                <ViewLink
                  key={call.toolCallId}
                  change={{ call: call.toolCallId }}
                  aria-current={call.toolCallId === toolCallId || undefined}
                  className={`${ROW} -outline-offset-2 hover:bg-muted aria-[current]:bg-muted aria-[current]:font-medium`}
                >
                  <span className="flex items-center gap-1.5 pl-2">
                    <span title={label} style={{ color }} className="shrink-0 [&_svg]:size-3.5">
                      <Icon />
                      <span className="sr-only">{label}</span>
                    </span>
                    <span className="truncate">{call.toolName}</span>
                  </span>
                  <Track whole={whole} spans={spansOf(call, now)} />
                </ViewLink>
              );
            })}
          </li>
        ))}
      </ol>
      {run.omittedCalls > 0 && (
        <p className="text-xs text-muted-foreground">{count(run.omittedCalls)} calls of distant steps are left out.</p>
      )}
    </Section>
  );
}
