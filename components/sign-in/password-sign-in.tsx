'use client';

import { ArrowRightIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { type AuthFailure, useAuthMutation } from './auth-request';
import { enter } from './enter';
import { FailureAlert } from './failure-alert';
import { EmailField, PasswordField, submitting } from './field';
import { signInMessages } from './messages';
import { Panel } from './panel';

/** `linkFailure` says why the link that led here did not work. */
export function PasswordSignIn({ linkFailure }: { linkFailure?: AuthFailure }): ReactNode {
  const t = useT(signInMessages);
  const signIn = useAuthMutation('sign-in', enter);
  // Offered, never followed by itself: a page that sends people here by mistake would make a loop.
  const viewer = trpc.session.me.useQuery(undefined, { retry: false });
  const busy = signIn.isPending || signIn.isSuccess;

  return (
    <Panel title={t('title')}>
      <FailureAlert failure={signIn.isIdle ? (linkFailure ?? null) : signIn.error} />
      {viewer.isSuccess && (
        <Button variant="outline" size="lg" onClick={enter}>
          <span className="truncate">{t('continueAs', { email: viewer.data.email })}</span> <ArrowRightIcon />
        </Button>
      )}
      <form className="flex flex-col gap-4" onSubmit={submitting(busy, (values) => signIn.mutate(values))}>
        <EmailField autoFocus />
        <PasswordField label={t('password')} name="password" />
        <Button size="lg" className="mt-1" aria-disabled={busy}>
          {t('submit')}
        </Button>
      </form>
      <details open={Boolean(linkFailure)} className="text-sm leading-relaxed text-muted-foreground">
        <summary className="mx-auto w-fit cursor-pointer rounded-sm hover:text-foreground">{t('lost')}</summary>
        <p className="mt-3">{t('lostHelp')}</p>
        <code className="mt-2 block rounded-lg bg-muted px-3 py-2 font-mono text-xs text-foreground">
          fermata sign-in-link
        </code>
      </details>
    </Panel>
  );
}
