'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { shellMessages } from '@/components/shell/messages';
import { Notice } from '@/components/shell/notice';
import { PageTitle } from '@/components/shell/page';
import { Button } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  const t = useT(shellMessages);
  return (
    <main className="flex h-dvh">
      <PageTitle>{t('notFound')}</PageTitle>
      <Notice title={t('notFound')} description={t('notFoundHint')}>
        <Button asChild>
          <Link href="/">{t('backToChat')}</Link>
        </Button>
      </Notice>
    </main>
  );
}
