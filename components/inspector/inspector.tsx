'use client';

import { PauseIcon, PlayIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { PageHeader } from '@/components/shell/page';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Detail } from './detail';
import { Filters } from './filters';
import { OperationList } from './operation-list';
import { Overview } from './overview';
import { useShortcuts } from './use-shortcuts';
import { useView } from './use-view';

export function Inspector(): ReactNode {
  const view = useView();
  const [live, setLive] = useState(true);
  const toggleLive = (): void => setLive((was) => !was);
  useShortcuts(toggleLive);

  return (
    <div lang="en" className="@container flex min-h-0 flex-1 flex-col">
      <PageHeader title="Operations">
        <span role="status" className="flex items-center gap-2 px-1 text-xs text-muted-foreground">
          <span className={cn('size-2 rounded-full', live ? 'animate-breathe bg-success' : 'bg-input')} />
          {live ? 'Live' : 'Paused'}
        </span>
        <Button variant="outline" size="sm" aria-keyshortcuts="p" onClick={toggleLive}>
          {live ? <PauseIcon /> : <PlayIcon />}
          {live ? 'Pause' : 'Resume'}
        </Button>
      </PageHeader>
      <div className="flex min-h-0 flex-1 border-t">
        <div className={cn('relative min-w-0 flex-1 overflow-y-auto', view.call && '@max-4xl:hidden')}>
          <div className="@container space-y-4 p-3 md:p-5">
            <Overview view={view} live={live} />
            <Filters view={view} />
            <OperationList view={view} live={live} />
          </div>
        </div>
        {view.call && <Detail key={view.call} toolCallId={view.call} />}
      </div>
    </div>
  );
}
