import { HistoryIcon, TriangleAlertIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OperationSummary } from '@/server/inspector/types';
import { duration, msBetween, toSecond } from './format';
import { StatusBadge } from './status';
import { ViewLink } from './view-link';

type RowProps = { item: OperationSummary; open: boolean; now: string };

export function OperationRow({ item, open, now }: RowProps): ReactNode {
  const began = item.deferredAt ?? item.createdAt;
  return (
    <li>
      <ViewLink
        change={{ call: item.toolCallId }}
        data-call={item.toolCallId}
        aria-current={open || undefined}
        className="grid grid-cols-[6.25rem_minmax(0,1fr)_auto] items-center gap-x-2 gap-y-0.5 px-3 py-2 text-xs -outline-offset-2 hover:bg-muted aria-[current]:bg-muted aria-[current]:shadow-[inset_3px_0_var(--primary)] @3xl:grid-cols-[6.25rem_minmax(0,1fr)_minmax(0,1fr)_6rem_7rem] @3xl:gap-x-4 @3xl:py-2.5"
      >
        <span className="row-span-2 @3xl:row-span-1">
          <StatusBadge status={item.status} />
        </span>
        <span className="flex min-w-0 flex-wrap items-center gap-x-2">
          <bdi className="truncate font-mono text-[0.8125rem]">
            {item.operationId ?? item.namedId ?? 'No operation id'}
          </bdi>
          {item.lastRefusal && (
            <span className="flex min-w-0 items-center gap-1 text-destructive">
              <TriangleAlertIcon className="size-3 shrink-0" />
              <span className="truncate">{item.lastRefusal}</span>
              {item.refusals > 1 && `+${item.refusals - 1}`}
            </span>
          )}
          {item.lateAt && (
            <span className="flex items-center gap-1 text-late">
              <HistoryIcon className="size-3" />
              late outcome
            </span>
          )}
        </span>
        <span className="col-start-2 row-start-2 truncate text-muted-foreground @3xl:col-start-3 @3xl:row-start-1">
          {[item.appId, item.toolName, item.environment !== 'production' && item.environment]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <span className="text-right tabular-nums">
          {item.deferredAt && duration(msBetween(item.deferredAt, item.settledAt ?? now))}
        </span>
        <time dateTime={began} className="text-right text-muted-foreground tabular-nums">
          {toSecond(began)}
        </time>
      </ViewLink>
    </li>
  );
}
