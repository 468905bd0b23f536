'use client';

import { CloudOffIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useConnectionLost } from '@/components/trpc/provider';
import { shellMessages } from './messages';

export function ConnectionBanner(): ReactNode {
  const t = useT(shellMessages);
  const lost = useConnectionLost();
  return (
    <div role="status" className="pointer-events-none absolute inset-x-4 top-14 z-30 flex justify-center">
      {lost && (
        // The delay keeps a blip from flashing it.
        <p className="flex animate-in items-center gap-2 rounded-full bg-foreground px-3.5 py-1.5 text-xs font-medium text-background shadow-raised delay-700 fill-mode-both fade-in slide-in-from-top-2">
          <CloudOffIcon className="size-3.5 shrink-0" />
          {t('reconnecting')}
        </p>
      )}
    </div>
  );
}
