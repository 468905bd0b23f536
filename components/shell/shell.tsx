'use client';

import { useState, type MouseEvent, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { trpc } from '@/components/trpc/client';
import { errorCode, isPassing } from '@/components/trpc/errors';
import { buttonVariants } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { FermataMark } from '@/components/ui/fermata-mark';
import { Sheet, SheetContent, SheetTitle } from '@/components/ui/sheet';
import { ConnectionBanner } from './connection-banner';
import { shellMessages } from './messages';
import { Notice } from './notice';
import { PageTitle } from './page';
import { Sidebar } from './sidebar';
import { useSidebarFolded } from './sidebar-button';
import { ViewerContext } from './viewer';
import { WaitingProvider } from './waiting';

/** What surrounds every signed-in page. Pages render only in the browser, once the viewer is known. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useT(shellMessages);
  const me = trpc.session.me.useQuery(undefined, { retry: (_, error) => isPassing(error) });

  if (!me.data) {
    const failure = me.failureReason;
    return (
      <main className="flex h-dvh">
        <PageTitle />
        {failure && errorCode(failure) !== 'UNAUTHORIZED' ? (
          <Notice title={t('unreachable')} description={isPassing(failure) ? t('keepsTrying') : failure.message} />
        ) : (
          <FermataMark holding className="m-auto size-12 text-input" />
        )}
      </main>
    );
  }
  return (
    <ViewerContext value={me.data}>
      <WaitingProvider>
        <Frame>{children}</Frame>
      </WaitingProvider>
    </ViewerContext>
  );
}

/** By default the search field would get the focus, and raise a phone's keyboard over the list. */
function focusSheet(event: Event): void {
  event.preventDefault();
  (event.target as HTMLElement).focus();
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const t = useT(shellMessages);
  const [sheetOpen, setSheetOpen] = useState(false);
  const folded = useSidebarFolded();

  const { list } = trpc.useUtils().conversations;
  trpc.conversations.activity.useSubscription(undefined, { onData: () => void list.invalidate() });

  function closeAfterLink({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest('a')) setSheetOpen(false);
  }

  return (
    <Sheet open={sheetOpen} onOpenChange={setSheetOpen}>
      <div className="flex h-dvh overflow-clip">
        <a href="#main" className={cn(buttonVariants(), 'fixed top-2 left-2 z-50 not-focus:-translate-y-20')}>
          {t('skip')}
        </a>
        <div className={cn('hidden w-68 shrink-0 border-r bg-sidebar', !folded && 'md:flex')}>
          <Sidebar />
        </div>
        <main id="main" tabIndex={-1} className="relative flex min-w-0 flex-1 flex-col outline-none">
          <ConnectionBanner />
          {children}
        </main>
      </div>
      <SheetContent
        side="left"
        className="max-w-80 bg-sidebar"
        aria-describedby={undefined}
        onClick={closeAfterLink}
        onOpenAutoFocus={focusSheet}
      >
        <SheetTitle className="sr-only">{t('sidebar')}</SheetTitle>
        <Sidebar />
      </SheetContent>
    </Sheet>
  );
}
