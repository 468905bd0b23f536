import { keepPreviousData } from '@tanstack/react-query';
import { SearchIcon } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { conversationIdIn } from '@/components/shell/app-link';
import { useClock } from '@/components/shell/clock';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { Input } from '@/components/ui/input';
import { LoadMore } from '../load-more';
import { ConversationRow } from './conversation-row';
import { listMessages } from './messages';
import { byPeriod } from './periods';

export function ConversationList(): ReactNode {
  const t = useT(listMessages);
  const errorText = useErrorText();
  const [typed, setTyped] = useState('');
  const search = typed.trim() || undefined;
  const openId = conversationIdIn(usePathname());
  const today = useClock((now) => new Date(now).setHours(0, 0, 0, 0));
  const list = trpc.conversations.list.useInfiniteQuery(
    { search },
    { getNextPageParam: (page) => page.nextCursor, placeholderData: keepPreviousData, trpc: { abortOnUnmount: true } },
  );
  const groups = byPeriod(list.data?.pages.flatMap((page) => page.items) ?? [], today);

  return (
    <>
      <div className="relative mx-2 mt-px">
        <SearchIcon className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted-foreground" />
        <Input
          type="search"
          value={typed}
          maxLength={200}
          onChange={(event) => setTyped(event.target.value)}
          aria-label={t('search')}
          placeholder={t('search')}
          className="border-transparent bg-transparent pl-[2.3125rem] hover:bg-accent/60 focus-visible:bg-card"
        />
      </div>
      <div data-scroller className="relative mt-1 min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {groups.map(([period, conversations]) => (
          <div key={period}>
            <h2 className="px-3 pt-4 pb-1 text-xs font-medium text-muted-foreground">{t(`periods.${period}`)}</h2>
            <ul className="space-y-px">
              {conversations.map((conversation) => (
                <ConversationRow
                  key={conversation.id}
                  conversation={conversation}
                  isOpen={conversation.id === openId}
                />
              ))}
            </ul>
          </div>
        ))}
        {groups.length === 0 && !list.isPending && (
          <p role="status" className="px-3 pt-4 text-xs text-muted-foreground">
            {list.error ? errorText(list.error) : t(search ? 'noMatch' : 'none')}
          </p>
        )}
        {list.hasNextPage && (
          <LoadMore
            loading={list.isFetching}
            failed={list.isFetchNextPageError}
            onLoad={() => void list.fetchNextPage()}
          >
            {t('more')}
          </LoadMore>
        )}
      </div>
    </>
  );
}
