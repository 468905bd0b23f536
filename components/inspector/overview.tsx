import { useState, type ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import { Skeleton } from '@/components/ui/skeleton';
import type { Overview as Figures } from '@/server/inspector/types';
import { Choice, PERIOD_OPTIONS } from './choice';
import { Failure } from './failure';
import { count, duration, roughDuration, toMinute } from './format';
import { Bars, Lines, Plot, type Series, Steps } from './plots';
import { polling } from './polling';
import { STATUSES } from './status';
import { changeView, type View } from './use-view';

const OUTCOMES = ['completed', 'failed', 'cancelled', 'expired'] as const;
const PERCENTILES = [
  { name: 'p50', color: 'var(--primary)' },
  { name: 'p95', color: 'var(--late)', dashes: '5 3' },
  { name: 'p99', color: 'var(--muted-foreground)', dashes: '1 3' },
] as const;

type Key = { name: string; color: string; value: string };

function Tile({
  title,
  figure,
  keys,
  children,
}: {
  title: string;
  figure: string;
  keys: Key[];
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role="group"
      aria-label={title}
      className="flex min-w-0 flex-col gap-1 rounded-xl border bg-card p-2.5 @2xl:p-3.5"
    >
      <h2 className="truncate text-xs text-muted-foreground">{title}</h2>
      <p className="truncate text-lg font-semibold tracking-tight tabular-nums @2xl:text-2xl">{figure}</p>
      <ul className="grid gap-x-3 text-[0.6875rem] text-muted-foreground tabular-nums @2xl:grid-cols-2 @2xl:text-xs">
        {keys.map(({ name, color, value }) => (
          <li key={name} className="flex items-center gap-1">
            <span className="size-1.5 shrink-0 rounded-full" style={{ background: color }} />
            <span className="truncate">{name}</span>{' '}
            <span className="ml-auto whitespace-nowrap text-foreground">{value}</span>
          </li>
        ))}
      </ul>
      {children}
    </div>
  );
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

type TilesProps = { overview: Figures; pointed: number | undefined; onPoint: (bucket: number | undefined) => void };

function Tiles({ overview, pointed, onPoint }: TilesProps): ReactNode {
  const { buckets } = overview;
  const bucket = pointed === undefined ? undefined : buckets[pointed];
  const { pending, outcomes, waits } = bucket ?? overview;
  const when = bucket ? ` · ${toMinute(bucket.start)}` : '';
  const plot = { buckets: buckets.length, pointed, onPoint };

  const pendingSeries: Series = {
    name: 'pending',
    color: STATUSES.pending.color,
    values: buckets.map((b) => b.pending),
  };
  const mostPending = Math.max(1, ...buckets.map((b) => b.pending));
  const outcomeSeries = OUTCOMES.map((name) => ({
    name,
    color: STATUSES[name].color,
    values: buckets.map((b) => b.outcomes[name]),
  }));
  const mostEnded = Math.max(1, ...buckets.map((b) => sum(Object.values(b.outcomes))));
  const waitSeries = PERCENTILES.map((line) => ({ ...line, values: buckets.map((b) => b.waits?.[line.name] ?? null) }));
  const longest = Math.max(1, ...buckets.map((b) => b.waits?.p99 ?? 0));
  const shortest = Math.min(longest, ...buckets.map((b) => b.waits?.p50 ?? Infinity));
  const rough = (ms: number | undefined): string => (ms === undefined ? '–' : roughDuration(ms));

  return (
    <div className="grid grid-cols-3 gap-2 @2xl:gap-3">
      <Tile title={`Pending${when}`} figure={count(pending)} keys={[]}>
        <Plot
          {...plot}
          label={`Pending over time, from ${buckets[0]?.pending} to ${overview.pending}`}
          top={count(mostPending)}
        >
          <Steps series={pendingSeries} top={mostPending} />
        </Plot>
      </Tile>
      <Tile
        title={`Ended${when}`}
        figure={count(sum(Object.values(outcomes)))}
        keys={outcomeSeries.map(({ name, color }) => ({ name, color, value: count(outcomes[name]) }))}
      >
        <Plot
          {...plot}
          label="Outcomes over time"
          top={overview.waits ? `${count(mostEnded)} in ${duration(overview.bucketSeconds * 1000)}` : ''}
        >
          <Bars series={outcomeSeries} top={mostEnded} />
        </Plot>
      </Tile>
      <Tile
        title={`Wait (±10%)${when}`}
        figure={rough(waits?.p50)}
        keys={PERCENTILES.map(({ name, color }) => ({ name, color, value: rough(waits?.[name]) }))}
      >
        <Plot {...plot} label="Wait percentiles over time" top={overview.waits ? `${rough(longest)}, log scale` : ''}>
          <Lines series={waitSeries} bottom={shortest / 2} top={longest} />
        </Plot>
      </Tile>
    </div>
  );
}

/** The plots above the list. Pointing at a bucket shows its own figures. */
export function Overview({ view, live }: { view: View; live: boolean }): ReactNode {
  const period = view.plot ?? '24h';
  const { data, error, isPending } = trpc.operations.overview.useQuery(
    { appId: view.app, toolName: view.tool, environment: view.env, period },
    polling(live, 3000),
  );
  const [pointed, setPointed] = useState<number>();
  const bucket = pointed === undefined ? undefined : data?.buckets[pointed];
  const scope = [view.app, view.tool, view.env].filter(Boolean).join(' · ') || 'All apps';
  const first = data?.buckets[0];

  return (
    <section aria-label="Overview" className="space-y-2">
      <div className="flex items-center justify-between gap-3">
        <p className="truncate text-xs text-muted-foreground">
          {scope}
          {data && bucket
            ? `, the ${duration(data.bucketSeconds * 1000)} from ${toMinute(bucket.start)}`
            : first && `, since ${toMinute(first.start)}`}
        </p>
        <Choice
          label="Period of the plots"
          value={period}
          options={[...PERIOD_OPTIONS]}
          onChange={(plot) => changeView({ plot })}
        />
      </div>
      <Failure error={error} />
      {isPending && <Skeleton className="h-48 rounded-xl" />}
      {data && <Tiles overview={data} pointed={pointed} onPoint={setPointed} />}
    </section>
  );
}
