'use client';

import { useRef, type ReactNode } from 'react';
import { useFormatter } from 'use-intl';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { ErrorAlert } from '@/components/sign-in/failure-alert';
import { Field, submitting } from '@/components/sign-in/field';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/confirm';
import { toast } from '@/components/ui/toast';
import type { ApiKeySummary } from '@/server/auth/api-keys';
import { settingsMessages } from './messages';
import { Row, Rows } from './rows';
import { ShownOnce } from './shown-once';

function KeyRow({ apiKey, onRevoke }: { apiKey: ApiKeySummary; onRevoke: () => void }): ReactNode {
  const t = useT(settingsMessages);
  const { name, prefix, fromSetting, createdAt } = apiKey;
  const date = useFormatter().dateTime(new Date(createdAt), { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Row>
      <div className="mr-auto min-w-0 space-y-0.5">
        <p className="font-medium wrap-anywhere">{name}</p>
        <p className="flex flex-wrap gap-x-3 text-xs text-muted-foreground">
          {fromSetting ? t('keys.fromSetting') : <code className="font-mono">{prefix}…</code>}
          <time dateTime={createdAt}>{t('keys.created', { date })}</time>
        </p>
      </div>
      {!fromSetting && (
        <Confirm
          title={t('keys.revokeTitle', { name })}
          description={t('keys.revokeDescription')}
          cancelLabel={t('cancel')}
          confirmLabel={t('keys.revoke')}
          onConfirm={onRevoke}
        >
          <Button variant="ghost" size="sm">
            {t('keys.revoke')} <span className="sr-only">{name}</span>
          </Button>
        </Confirm>
      )}
    </Row>
  );
}

export function ApiKeys({ userId }: { userId: string }): ReactNode {
  const t = useT(settingsMessages);
  const errorText = useErrorText();
  const nameField = useRef<HTMLInputElement>(null);
  const keys = trpc.apiKeys.list.useQuery({ userId });
  const create = trpc.apiKeys.create.useMutation({ onSettled: () => keys.refetch() });
  const revoke = trpc.apiKeys.revoke.useMutation({
    onError: (error) => toast.error(errorText(error)),
    onSettled: () => keys.refetch(),
    onSuccess({ id }) {
      if (id === create.data?.id) create.reset();
      toast.success(t('keys.revoked'));
    },
  });

  function send({ name = '' }: Record<string, string>, form: HTMLFormElement): void {
    create.mutate({ name, userId }, { onSuccess: () => form.reset() });
  }

  function revokeKey(id: string): void {
    // The button that had the focus goes with its row.
    revoke.mutate({ id }, { onSuccess: () => setTimeout(() => nameField.current?.focus()) });
  }

  return (
    <div className="flex flex-col gap-4">
      <form className="flex items-end gap-2" onSubmit={submitting(create.isPending, send)}>
        <Field
          ref={nameField}
          label={t('keys.name')}
          name="name"
          placeholder={t('keys.nameExample')}
          autoComplete="off"
          maxLength={100}
          pattern=".*\S.*"
          required
          className="min-w-0 flex-1"
        />
        <Button variant="outline" aria-disabled={create.isPending}>
          {t('keys.create')}
        </Button>
      </form>
      {create.error && <ErrorAlert>{errorText(create.error)}</ErrorAlert>}
      {create.data && <ShownOnce label={t('keys.newKey')} note={t('keys.newKeyNote')} value={create.data.key} />}
      <Rows error={keys.error} empty={t('keys.none')}>
        {keys.data?.map((key) => (
          <KeyRow key={key.id} apiKey={key} onRevoke={() => revokeKey(key.id)} />
        ))}
      </Rows>
    </div>
  );
}
