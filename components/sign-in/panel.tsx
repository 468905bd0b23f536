import type { ReactNode } from 'react';
import { PageTitle } from '@/components/shell/page';
import { FermataMark } from '@/components/ui/fermata-mark';

type PanelProps = { title: string; description?: string; busy?: boolean; children?: ReactNode };

export function Panel({ title, description, busy, children }: PanelProps): ReactNode {
  return (
    <div className="m-auto flex w-full max-w-sm flex-col gap-5 px-4 pb-20">
      <PageTitle>{title}</PageTitle>
      <header className="mb-1 flex flex-col items-center gap-2 text-center">
        <FermataMark holding={busy} className="size-12 text-primary" />
        <h1 className="font-serif text-3xl tracking-tight text-balance">{title}</h1>
        {description && <p className="text-sm leading-relaxed text-balance text-muted-foreground">{description}</p>}
      </header>
      {children}
    </div>
  );
}
