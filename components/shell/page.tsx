'use client';

import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { SidebarButton } from './sidebar-button';
import { useWaitingOnYou } from './waiting';

/** The tab's title, led by how many items wait on the viewer. Every page renders exactly one. */
export function PageTitle({ children }: { children?: string }): ReactNode {
  const waiting = useWaitingOnYou()?.total;
  return <title>{`${waiting ? `(${waiting}) ` : ''}${children ? `${children} · ` : ''}Fermata`}</title>;
}

/** The bar at the top of a signed-in page. It also sets the tab's title, and opens the sidebar on a narrow screen. */
export function PageHeader({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <header className="flex h-14 shrink-0 items-center gap-2 px-3 md:pr-5">
      <PageTitle>{title}</PageTitle>
      <SidebarButton />
      <h1 className="mr-auto truncate text-[0.9375rem] font-medium">{title}</h1>
      {children}
    </header>
  );
}

type PageProps = {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
};

/** A scrolling page with a centred column. `className` goes on the column. */
export function Page({ title, description, actions, className, children }: PageProps): ReactNode {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <PageTitle>{title}</PageTitle>
      <div className="flex h-14 items-center px-3">
        <SidebarButton />
      </div>
      <div className={cn('mx-auto flex w-full max-w-3xl flex-col gap-6 px-4 pb-16 md:px-8', className)}>
        <header className="flex flex-wrap items-end justify-between gap-4">
          <div className="space-y-1.5">
            <h1 className="font-serif text-3xl tracking-tight">{title}</h1>
            {description && <p className="text-sm leading-relaxed text-muted-foreground">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </header>
        {children}
      </div>
    </div>
  );
}
