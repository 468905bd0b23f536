'use client';

import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { ErrorAlert } from '@/components/sign-in/failure-alert';
import { EmailField, submitting } from '@/components/sign-in/field';
import { trpc } from '@/components/trpc/client';
import { errorCode } from '@/components/trpc/errors';
import { Button } from '@/components/ui/button';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import type { Role } from '@/server/auth/schemas';
import { settingsMessages } from './messages';
import { ShownLink } from './shown-once';

export function InviteForm(): ReactNode {
  const t = useT(settingsMessages);
  const errorText = useErrorText();
  const utils = trpc.useUtils();
  const [role, setRole] = useState<Role>('member');
  const invite = trpc.users.create.useMutation({ onSettled: () => utils.users.invalidate() });

  function send({ email = '' }: Record<string, string>, form: HTMLFormElement): void {
    invite.mutate(
      { email, role },
      {
        onSuccess() {
          form.reset();
          setRole('member');
        },
      },
    );
  }

  function explain(error: { message: string }): string {
    if (errorCode(error) === 'CONFLICT') return t('people.exists');
    return errorCode(error) === 'BAD_REQUEST' ? t('people.badEmail') : errorText(error);
  }

  return (
    <>
      <form className="flex flex-wrap items-end gap-2" onSubmit={submitting(invite.isPending, send)}>
        <EmailField
          label={t('people.inviteByEmail')}
          placeholder="name@example.com"
          autoComplete="off"
          className="grow basis-full sm:basis-0"
        />
        <Select value={role} onValueChange={(value) => setRole(value === 'admin' ? 'admin' : 'member')}>
          <SelectTrigger aria-label={t('people.role')} className="min-w-28 max-sm:flex-1">
            <SelectValue />
          </SelectTrigger>
          <SelectContent>
            <SelectItem value="member">{t('people.member')}</SelectItem>
            <SelectItem value="admin">{t('people.admin')}</SelectItem>
          </SelectContent>
        </Select>
        <Button variant="outline" aria-disabled={invite.isPending}>
          {t('people.invite')}
        </Button>
      </form>
      {invite.error && <ErrorAlert>{explain(invite.error)}</ErrorAlert>}
      {invite.isSuccess && (
        <ShownLink email={invite.variables.email} url={invite.data.inviteUrl} expiresAt={invite.data.expiresAt} />
      )}
    </>
  );
}
