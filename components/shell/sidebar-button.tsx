'use client';

import { PanelLeftIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { SheetTrigger } from '@/components/ui/sheet';
import { shellMessages } from './messages';

/** Opens the shell's sheet, which holds the sidebar on a narrow screen. */
export function SidebarButton(): ReactNode {
  const t = useT(shellMessages);
  return (
    <SheetTrigger asChild>
      <Button variant="ghost" size="icon" className="md:hidden" aria-label={t('openSidebar')}>
        <PanelLeftIcon />
      </Button>
    </SheetTrigger>
  );
}
