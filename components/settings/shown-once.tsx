'use client';

import type { ReactNode } from 'react';
import { useFormatter } from 'use-intl';
import { useT } from '@/components/i18n/use-t';
import { CopyButton } from '@/components/ui/copy-button';
import { Input } from '@/components/ui/input';
import { settingsMessages } from './messages';

type ShownOnceProps = { label: string; note: string; value: string };

/** A key or a link that cannot be shown again. It takes the focus, selected and ready to copy. */
export function ShownOnce({ label, note, value }: ShownOnceProps): ReactNode {
  const t = useT(settingsMessages);
  return (
    <div className="space-y-2.5 rounded-xl bg-success-soft p-4">
      <p role="status" className="text-sm leading-relaxed wrap-anywhere">
        {note}
      </p>
      <div className="flex gap-2">
        <Input
          key={value}
          aria-label={label}
          value={value}
          readOnly
          autoFocus
          onFocus={({ currentTarget }) => currentTarget.setSelectionRange(0, value.length, 'backward')}
          className="font-mono md:text-xs"
        />
        <CopyButton value={value} size="default">
          {t('copy')}
        </CopyButton>
      </div>
    </div>
  );
}

export function ShownLink({ email, url, expiresAt }: { email: string; url: string; expiresAt: string }): ReactNode {
  const t = useT(settingsMessages);
  const until = useFormatter().dateTime(new Date(expiresAt), { dateStyle: 'medium', timeStyle: 'short' });
  return <ShownOnce label={t('people.link')} note={t('people.linkNote', { email, until })} value={url} />;
}
