'use client';

import { LanguagesIcon } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { PageTitle } from '@/components/shell/page';
import { PreferenceItems } from '@/components/shell/preferences';
import { Button } from '@/components/ui/button';
import { DropdownMenu, DropdownMenuContent, DropdownMenuTrigger } from '@/components/ui/dropdown-menu';
import { LinkSignIn } from './link-sign-in';
import { signInMessages } from './messages';
import { PasswordSignIn } from './password-sign-in';

/** Pasting a link into a tab that is already here changes only the fragment. */
function subscribeToHash(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

function Way({ hash }: { hash: string }): ReactNode {
  const token = new URLSearchParams(hash.slice(1)).get('token');
  return token === null ? <PasswordSignIn /> : <LinkSignIn key={token} token={token} />;
}

export function SignIn(): ReactNode {
  const t = useT(signInMessages);
  // The server never sees the fragment, so it renders no form, and none can be submitted before its script runs.
  const hash = useSyncExternalStore(
    subscribeToHash,
    () => location.hash,
    () => undefined,
  );
  return (
    <main className="flex min-h-dvh flex-col">
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button variant="ghost" size="icon" className="m-3 self-end" aria-label={t('preferences')}>
            <LanguagesIcon />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="end">
          <PreferenceItems />
        </DropdownMenuContent>
      </DropdownMenu>
      {hash === undefined ? <PageTitle /> : <Way hash={hash} />}
    </main>
  );
}
