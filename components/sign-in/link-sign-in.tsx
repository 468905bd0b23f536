'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import type { LinkOwner } from '@/server/auth/sessions';
import { type AuthFailure, postAuth, useAuthMutation } from './auth-request';
import { enter } from './enter';
import { FailureAlert } from './failure-alert';
import { EmailField, NewPasswordField, submitting } from './field';
import { signInMessages } from './messages';
import { Panel } from './panel';
import { PasswordSignIn } from './password-sign-in';

const ownerSchema: z.ZodType<LinkOwner> = z.object({ email: z.string().optional(), isNew: z.boolean() });

/** A prerendered page is hidden until someone really opens it. */
async function untilVisible(): Promise<void> {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}

/** A link that is sent to a person waits for their click, since mail scanners run scripts. The start-up link does not. */
async function openLink(token: string): Promise<LinkOwner> {
  const owner = ownerSchema.parse(await postAuth('link/check', { token }));
  if (!owner.email) {
    await untilVisible();
    await postAuth('link', { token });
    enter();
  }
  return owner;
}

export function LinkSignIn({ token }: { token: string }): ReactNode {
  const t = useT(signInMessages);
  const owner = useQuery<LinkOwner, AuthFailure>({
    queryKey: ['sign-in-link', token],
    queryFn: () => openLink(token),
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const signIn = useAuthMutation('link', enter);
  const busy = signIn.isPending || signIn.isSuccess;

  const linkFailure = owner.error ?? (signIn.error?.code.startsWith('link_') ? signIn.error : undefined);
  if (linkFailure) return <PasswordSignIn linkFailure={linkFailure} />;
  if (!owner.data?.email) return <Panel title={t('signingIn')} busy />;

  const kind = owner.data.isNew ? 'invite' : 'recovery';
  return (
    <Panel title={t(`${kind}.title`)} description={t(`${kind}.description`)}>
      <FailureAlert failure={signIn.error} />
      <form
        className="flex flex-col gap-4"
        onSubmit={submitting(busy, ({ password }) => signIn.mutate({ token, password }))}
      >
        <EmailField value={owner.data.email} readOnly className="[&_input]:bg-muted" />
        <NewPasswordField label={t('newPassword')} autoFocus />
        <Button size="lg" className="mt-1" aria-disabled={busy}>
          {t('savePassword')}
        </Button>
        <Button
          type="button"
          variant="ghost"
          className="-mt-2"
          aria-disabled={busy}
          onClick={() => busy || signIn.mutate({ token })}
        >
          {t(`${kind}.skip`)}
        </Button>
      </form>
    </Panel>
  );
}
