'use client';

import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { AccountForm } from '@/components/settings/account-form';
import { ApiKeys } from '@/components/settings/api-keys';
import { settingsMessages } from '@/components/settings/messages';
import { People } from '@/components/settings/people';
import { Section } from '@/components/settings/section';
import { Page } from '@/components/shell/page';
import { useViewer } from '@/components/shell/viewer';

export default function SettingsPage(): ReactNode {
  const t = useT(settingsMessages);
  const { userId, role } = useViewer();
  return (
    <Page title={t('title')}>
      <Section title={t('account.title')} description={t(`account.${role}`)}>
        <AccountForm />
      </Section>
      <Section title={t('keys.title')} description={t('keys.description')}>
        <ApiKeys userId={userId} />
      </Section>
      {role === 'admin' && (
        <Section title={t('people.title')} description={t('people.description')}>
          <People />
        </Section>
      )}
    </Page>
  );
}
