'use client';

import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { shellMessages } from '@/components/shell/messages';
import { Notice } from '@/components/shell/notice';
import { PageTitle } from '@/components/shell/page';
import { Button } from '@/components/ui/button';

export default function ErrorPage(): ReactNode {
  const t = useT(shellMessages);
  return (
    <main className="flex h-dvh">
      <PageTitle>{t('crashed')}</PageTitle>
      <Notice title={t('crashed')} description={t('crashedHint')}>
        {/* Full loads: after an upgrade, the scripts that this page would ask for are gone. */}
        <div className="flex gap-2">
          <Button onClick={() => location.reload()}>{t('reload')}</Button>
          <Button variant="outline" onClick={() => location.assign('/')}>
            {t('backToChat')}
          </Button>
        </div>
      </Notice>
    </main>
  );
}
