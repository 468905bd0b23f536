'use client';

import { ChevronsUpDownIcon, LogOutIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { forgetAllDrafts } from '@/components/composer/drafts';
import { useT } from '@/components/i18n/use-t';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { toast } from '@/components/ui/toast';
import { shellMessages } from './messages';
import { PreferenceItems } from './preferences';
import { useViewer } from './viewer';

export function AccountMenu(): ReactNode {
  const t = useT(shellMessages);
  const { email, userId } = useViewer();

  async function signOut(): Promise<void> {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    const response = await fetch('/api/auth/sign-out', request).catch(() => undefined);
    if (!response?.ok) return void toast.error(t('signOutFailed'));
    forgetAllDrafts(userId);
    location.assign('/sign-in');
  }

  return (
    <DropdownMenu>
      <DropdownMenuTrigger className="flex h-10 w-full items-center gap-1.5 rounded-lg pr-3 pl-2 text-sm -outline-offset-2 transition-colors hover:bg-accent/60 data-[state=open]:bg-accent">
        <span
          aria-hidden
          className="grid size-6 shrink-0 place-items-center rounded-full bg-primary text-xs font-medium text-primary-foreground uppercase"
        >
          {email.charAt(0)}
        </span>
        <span className="sr-only">{t('account')}</span>
        <span className="mr-auto truncate">{email}</span>
        <ChevronsUpDownIcon className="size-3.5 shrink-0 text-muted-foreground" />
      </DropdownMenuTrigger>
      <DropdownMenuContent side="top" className="w-(--radix-dropdown-menu-trigger-width)">
        <PreferenceItems />
        <DropdownMenuSeparator />
        <DropdownMenuItem onSelect={() => void signOut()}>
          <LogOutIcon className="text-muted-foreground" /> {t('signOut')}
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
