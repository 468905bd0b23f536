'use client';

import { KeyRoundIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useViewer } from '@/components/shell/viewer';
import { useAuthMutation } from '@/components/sign-in/auth-request';
import { FailureAlert } from '@/components/sign-in/failure-alert';
import { EmailField, NewPasswordField, PasswordField, submitting } from '@/components/sign-in/field';
import { trpc } from '@/components/trpc/client';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import { settingsMessages } from './messages';

export function AccountForm(): ReactNode {
  const t = useT(settingsMessages);
  const { email, hasEmail, hasPassword } = useViewer();
  const utils = trpc.useUtils();
  // Changing the key empties the password fields.
  const [saves, setSaves] = useState(0);
  const save = useAuthMutation('account', async () => {
    await Promise.all([utils.session.invalidate(), utils.users.invalidate()]);
    setSaves((count) => count + 1);
    toast.success(t('account.saved'));
  });

  return (
    <form className="flex flex-col gap-4" onSubmit={submitting(save.isPending, (values) => save.mutate(values))}>
      {!hasPassword && (
        <Alert variant="pending">
          <KeyRoundIcon />
          {t(hasEmail ? 'account.noPassword' : 'account.noEmail')}
        </Alert>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <EmailField defaultValue={hasEmail ? email : ''} className="col-start-1" />
        {hasPassword && (
          <PasswordField
            key={`current ${saves}`}
            name="currentPassword"
            label={t('account.currentPassword')}
            hint={t('account.currentPasswordHint')}
            className="col-start-1"
          />
        )}
        <NewPasswordField
          key={saves}
          label={t('account.newPassword')}
          {...(hasPassword && { required: false, hint: t('account.newPasswordHint') })}
        />
      </div>
      <FailureAlert failure={save.error} />
      <Button className="self-start" aria-disabled={save.isPending}>
        {t('account.save')}
      </Button>
    </form>
  );
}
