'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { InviteForm } from './invite-form';
import { settingsMessages } from './messages';
import { PersonRow } from './person-row';
import { Rows } from './rows';

/** Fewer people than this are quicker to scan than to search. */
const SEARCH_FROM = 8;

export function People(): ReactNode {
  const t = useT(settingsMessages);
  const [search, setSearch] = useState<string>();
  const list = trpc.users.list.useInfiniteQuery(
    { search },
    { getNextPageParam: ({ nextCursor }) => nextCursor, placeholderData: keepPreviousData },
  );
  const people = list.data?.pages.flatMap(({ items }) => items);

  return (
    <div className="flex flex-col gap-4">
      <InviteForm />
      {(search !== undefined || (people?.length ?? 0) >= SEARCH_FROM) && (
        <Input
          type="search"
          aria-label={t('people.search')}
          placeholder={t('people.search')}
          maxLength={254}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <Rows error={list.error} empty={t('people.none')}>
        {people?.map((person) => (
          <PersonRow key={person.userId} person={person} />
        ))}
      </Rows>
      {list.hasNextPage && (
        <Button variant="secondary" onClick={() => void list.fetchNextPage({ cancelRefetch: false })}>
          {t('people.more')}
        </Button>
      )}
    </div>
  );
}
