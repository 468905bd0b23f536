'use client';

import { PanelLeftIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { SheetTrigger } from '@/components/ui/sheet';
import { shellMessages } from './messages';
import { useStored, writeStored } from './stored';

const KEY = 'sidebar';

export const useSidebarFolded = (): boolean => useStored(KEY) === 'folded';

/** On a narrow screen it opens the shell's sheet, which holds the sidebar. On a wide one it folds and unfolds the sidebar. */
export function SidebarButton(): ReactNode {
  const t = useT(shellMessages);
  const folded = useSidebarFolded();
  return (
    <>
      <SheetTrigger asChild>
        <Button variant="ghost" size="icon" className="md:hidden" aria-label={t('openSidebar')}>
          <PanelLeftIcon />
        </Button>
      </SheetTrigger>
      <Button
        variant="ghost"
        size="icon"
        className="max-md:hidden"
        aria-label={t('sidebar')}
        aria-expanded={!folded}
        onClick={() => writeStored(KEY, folded ? null : 'folded')}
      >
        <PanelLeftIcon />
      </Button>
    </>
  );
}
