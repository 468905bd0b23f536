'use client';

import { ArrowRightIcon, BellIcon, BellRingIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { EnvironmentBadge } from '@/components/chat/environment';
import { useT } from '@/components/i18n/use-t';
import { AppLink, conversationPath } from '@/components/shell/app-link';
import { Notice } from '@/components/shell/notice';
import { Page } from '@/components/shell/page';
import { canNotify, switchNotifications, useNotificationsOn } from '@/components/shell/resume-notifications';
import { useWaitingOnYou } from '@/components/shell/waiting';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { toast } from '@/components/ui/toast';
import { composerMessages } from './messages';
import { PendingList } from './pending-list';
import { useAimedClicks } from './use-aimed-clicks';

/** The viewer's pending items in all conversations, each with its working card. */
export function WaitingPage(): ReactNode {
  const t = useT(composerMessages);
  const waiting = useWaitingOnYou();
  const items = waiting?.items ?? [];
  const conversations = new Map(items.map((item) => [item.conversationId, item]));
  const aimed = useAimedClicks<HTMLDivElement>(items.map(({ toolCallId }) => toolCallId));

  return (
    <Page title={t('waitingOnYou')} description={t('waitingHint')} actions={canNotify() && <NotifyToggle />}>
      {!waiting && <Skeleton className="h-36 rounded-2xl" />}
      {waiting?.total === 0 && <Notice title={t('allClear')} description={t('allClearHint')} />}
      <div className="@container space-y-6" {...aimed}>
        {[...conversations].map(([id, { conversationTitle, environment }]) => (
          <div key={id} className="space-y-2">
            <h2 className="flex items-center gap-2 px-1 text-sm font-medium">
              <AppLink
                href={conversationPath(id)}
                className="group flex min-w-0 items-center gap-1.5 rounded py-1 hover:text-primary"
              >
                <span className="truncate">{conversationTitle}</span>
                <ArrowRightIcon className="size-3.5 shrink-0 text-muted-foreground transition-transform group-hover:translate-x-0.5" />
              </AppLink>
              <EnvironmentBadge environment={environment} />
            </h2>
            <PendingList items={items.filter(({ conversationId }) => conversationId === id)} />
          </div>
        ))}
      </div>
      {waiting && waiting.total > items.length && (
        <p className="text-center text-sm text-muted-foreground">{t('newestOnly', { shown: items.length })}</p>
      )}
    </Page>
  );
}

function NotifyToggle(): ReactNode {
  const t = useT(composerMessages);
  const on = useNotificationsOn();

  async function toggle(): Promise<void> {
    if (!(await switchNotifications(!on))) toast.error(t('notifyBlocked'));
  }

  return (
    <Button
      variant={on ? 'default' : 'outline'}
      size="sm"
      aria-pressed={on}
      title={t('notifyHint')}
      onClick={() => void toggle()}
    >
      {on ? <BellRingIcon /> : <BellIcon />} {t('notify')}
    </Button>
  );
}
