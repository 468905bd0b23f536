'use client';

import type { ReactNode } from 'react';
import { Toaster as Sonner } from 'sonner';
import { useT } from '@/components/i18n/use-t';
import { uiMessages } from './messages';

export { toast } from 'sonner';

export function Toaster(): ReactNode {
  const t = useT(uiMessages);
  return (
    <Sonner
      position="top-center"
      containerAriaLabel={t('notifications')}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            'flex w-full items-center gap-2.5 rounded-xl border bg-popover px-4 py-3 font-sans text-sm wrap-anywhere shadow-raised',
          error: 'text-destructive',
          description: 'text-muted-foreground',
        },
      }}
    />
  );
}
