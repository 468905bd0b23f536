import { TimerIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useFormatter, useLocale } from 'use-intl';
import { OperationCard } from '@/components/cards/operation-card';
import { titleOf } from '@/components/chat/tool/look';
import { useAppName } from '@/components/chat/use-app-name';
import { useT } from '@/components/i18n/use-t';
import { useClock } from '@/components/shell/clock';
import { formatDuration } from '@/components/shell/duration';
import { useToastError } from '@/components/shell/use-toast-error';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Confirm } from '@/components/ui/confirm';
import type { PendingToolResult } from '@/server/conversations/types';
import { composerMessages } from './messages';

const JUST_NOW_MS = 10_000;
const URGENT_MS = 30_000;

/** Two abreast where the nearest `@container` has room. */
export function PendingList({ items }: { items: PendingToolResult[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-2 @2xl:grid-cols-2">
      {items.map((item) => (
        <PendingItem key={item.toolCallId} item={item} />
      ))}
    </ul>
  );
}

/** Each change brings the whole list anew, so an item is compared by the two fields that can change. */
const PendingItem = memo(
  function PendingItem({ item }: { item: PendingToolResult }): ReactNode {
    const t = useT(composerMessages);
    const appName = useAppName(item.environment, item);
    const dismiss = trpc.operations.cancel.useMutation(useToastError());
    const { installationId, operationId } = item;
    return (
      <li
        data-tool-call-id={item.toolCallId}
        className="rounded-2xl border bg-card px-4 pt-2 pb-3.5 text-sm nth-[n+7]:[contain-intrinsic-size:auto_7rem] nth-[n+7]:[content-visibility:auto] @2xl:last:odd:col-span-2"
      >
        <div className="mb-0.5 flex items-start gap-3 text-xs text-muted-foreground">
          <p className="flex min-h-7 min-w-0 flex-1 flex-wrap items-center gap-x-3">
            <span className="truncate font-medium text-foreground">{appName}</span>
            <Times createdAt={item.createdAt} expiresAt={item.expiresAt} />
          </p>
          <Confirm
            title={t('dismissTitle', { title: titleOf(item) })}
            description={t('dismissHint')}
            confirmLabel={t('dismiss')}
            cancelLabel={t('keepWaiting')}
            onConfirm={() => dismiss.mutate({ installationId, operationId })}
          >
            <Button variant="ghost" size="xs" className="-mr-2" disabled={dismiss.isPending}>
              {t('dismiss')}
            </Button>
          </Confirm>
        </div>
        <OperationCard item={item} />
      </li>
    );
  },
  ({ item: before }, { item: after }) =>
    before.expiresAt === after.expiresAt && JSON.stringify(before.data) === JSON.stringify(after.data),
);

function Times({ createdAt, expiresAt }: Pick<PendingToolResult, 'createdAt' | 'expiresAt'>): ReactNode {
  const t = useT(composerMessages);
  const locale = useLocale();
  const format = useFormatter();
  const age = useClock((now) => {
    const elapsed = now - Date.parse(createdAt);
    return elapsed < JUST_NOW_MS ? t('justNow') : t('age', { age: formatDuration(elapsed, locale) });
  });
  const left = useClock((now) => formatDuration(Date.parse(expiresAt) - now, locale));
  const urgent = useClock((now) => Date.parse(expiresAt) - now < URGENT_MS);
  const exactly = (time: string): string =>
    format.dateTime(new Date(time), { dateStyle: 'medium', timeStyle: 'medium' });
  return (
    <>
      <time dateTime={createdAt} title={exactly(createdAt)} className="tabular-nums">
        {age}
      </time>
      <time
        dateTime={expiresAt}
        title={exactly(expiresAt)}
        className={cn('flex items-center gap-1 tabular-nums', urgent && 'font-semibold text-destructive')}
      >
        <TimerIcon className="size-3.5" /> {t('left', { left })}
      </time>
    </>
  );
}
