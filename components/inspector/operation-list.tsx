import { ChevronLeftIcon, ChevronRightIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Notice } from '@/components/shell/notice';
import { trpc } from '@/components/trpc/client';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { Failure } from './failure';
import { OperationRow } from './operation-row';
import { polling } from './polling';
import { changeView, isFiltered, type View } from './use-view';

function Empty({ view }: { view: View }): ReactNode {
  if (!isFiltered(view) && !view.cursor) {
    return (
      <Notice title="No operations yet" description="When a tool defers its result, the operation appears here." />
    );
  }
  const description = view.q
    ? 'Search finds operation and job ids by their beginning, case included, and run, conversation and tool call ids whole.'
    : 'No operation passes these filters.';
  return <Notice title="Nothing found" description={description} />;
}

export function OperationList({ view, live }: { view: View; live: boolean }): ReactNode {
  const { q, status, app, tool, env, within, from, to, refused, cursor } = view;
  const list = trpc.operations.list.useQuery(
    {
      search: q,
      status,
      appId: app,
      toolName: tool,
      environment: env,
      within,
      from,
      to,
      refusedOnly: !!refused,
      cursor,
    },
    polling(live, 1000),
  );
  // A cursor only leads onwards, so the way back is remembered. After a reload it leads to the newest page.
  const [newerThan, setNewerThan] = useState<Record<string, string | undefined>>({});
  const section = useRef<HTMLElement>(null);
  const { items, nextCursor, partial, now = '' } = list.data ?? {};

  function turnTo(page: string | undefined): void {
    changeView({ cursor: page });
    section.current?.scrollIntoView();
  }

  return (
    <section ref={section} aria-label="Operations" aria-busy={list.isPlaceholderData} className="scroll-mt-3 space-y-3">
      <Failure error={list.error} />
      {partial && (
        <Alert>
          {q
            ? 'More than 1,000 ids begin like this, so some are left out. Type more of the id.'
            : 'These are the calls behind the latest 1,000 refusals. Search by id for older ones.'}
        </Alert>
      )}
      {list.isPending && <Skeleton className="h-64 rounded-xl" />}
      {items?.length === 0 && <Empty view={view} />}
      {!!items?.length && (
        <div className="overflow-clip rounded-xl border bg-card">
          <div
            aria-hidden
            className="hidden grid-cols-[6.25rem_1fr_1fr_6rem_7rem] gap-x-4 border-b px-3 py-2 text-xs text-muted-foreground @3xl:grid"
          >
            <span>Status</span>
            <span>Operation</span>
            <span>App and tool</span>
            <span className="text-right">Wait</span>
            <span className="text-right">Began</span>
          </div>
          <ul className="divide-y">
            {items.map((item) => (
              <OperationRow key={item.toolCallId} item={item} open={item.toolCallId === view.call} now={now} />
            ))}
          </ul>
        </div>
      )}
      <div className="flex items-center justify-end gap-2">
        <p className="mr-auto hidden text-xs text-muted-foreground @md:block [&_kbd]:rounded [&_kbd]:border [&_kbd]:px-1">
          <kbd>j</kbd> <kbd>k</kbd> move · <kbd>/</kbd> search · <kbd>p</kbd> pause · <kbd>Esc</kbd> close
        </p>
        <Button variant="outline" size="sm" disabled={!cursor} onClick={() => turnTo(cursor && newerThan[cursor])}>
          <ChevronLeftIcon />
          Newer
        </Button>
        <Button
          variant="outline"
          size="sm"
          disabled={!nextCursor}
          onClick={() => {
            if (!nextCursor || nextCursor === cursor) return;
            setNewerThan({ ...newerThan, [nextCursor]: cursor });
            turnTo(nextCursor);
          }}
        >
          Older
          <ChevronRightIcon />
        </Button>
      </div>
    </section>
  );
}
