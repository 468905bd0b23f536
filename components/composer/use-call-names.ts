import { useFormatter } from 'use-intl';
import { titleOf } from '@/components/chat/tool/look';
import { useT } from '@/components/i18n/use-t';
import type { ToolPartView } from '@/server/conversations/types';
import { composerMessages } from './messages';

const MOST_NAMED = 3;

/** Names the calls that an action would cancel: “A”, “B”, “C” and 2 more. */
export function useCallNames(calls: ToolPartView[]): string {
  const t = useT(composerMessages);
  const names = calls.slice(0, MOST_NAMED).map((call) => t('quoted', { title: titleOf(call) }));
  if (calls.length > MOST_NAMED) names.push(t('andMore', { count: calls.length - MOST_NAMED }));
  return useFormatter().list(names);
}
