'use client';

import { ActivityIcon, BlocksIcon, SettingsIcon, SquarePenIcon } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { ConversationList } from '@/components/chat/list/conversation-list';
import { useT } from '@/components/i18n/use-t';
import { Badge } from '@/components/ui/badge';
import { FermataMark } from '@/components/ui/fermata-mark';
import { AccountMenu } from './account-menu';
import { AppLink } from './app-link';
import { shellMessages } from './messages';
import { useViewer } from './viewer';
import { useWaitingOnYou } from './waiting';

export function Sidebar(): ReactNode {
  const t = useT(shellMessages);
  const { role, hasPassword } = useViewer();
  const waiting = useWaitingOnYou()?.total;
  return (
    <nav aria-label={t('sidebar')} className="flex min-h-0 w-full flex-1 flex-col">
      <p className="flex h-14 shrink-0 items-center gap-2 px-4.5 font-serif text-[1.375rem] leading-none tracking-tight">
        <FermataMark className="-mt-1.5 text-primary" />
        Fermata
      </p>
      <div className="space-y-px px-2">
        <NavLink href="/">
          <SquarePenIcon /> {t('newChat')}
        </NavLink>
        <NavLink href="/waiting">
          <FermataMark /> {t('waitingOnYou')}
          {!!waiting && (
            <Badge variant="pending" className="ml-auto tabular-nums">
              {waiting}
            </Badge>
          )}
        </NavLink>
      </div>
      <ConversationList />
      <div className="space-y-px border-t p-2">
        {role === 'admin' && (
          <>
            <NavLink href="/operations">
              <ActivityIcon /> {t('operations')}
            </NavLink>
            <NavLink href="/apps">
              <BlocksIcon /> {t('apps')}
            </NavLink>
          </>
        )}
        <NavLink href="/settings">
          <SettingsIcon /> {t('settings')}
          {!hasPassword && (
            <Badge variant="info" className="ml-auto">
              {t('finishAccount')}
            </Badge>
          )}
        </NavLink>
        <AccountMenu />
      </div>
    </nav>
  );
}

function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <AppLink
      href={href}
      aria-current={usePathname() === href ? 'page' : undefined}
      className="flex h-9 items-center gap-2.5 rounded-lg px-3 text-sm -outline-offset-2 transition-colors hover:bg-accent/60 aria-[current]:bg-accent aria-[current]:font-medium [&>svg]:size-4 [&>svg]:text-muted-foreground"
    >
      {children}
    </AppLink>
  );
}
