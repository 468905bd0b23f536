import type { ReactNode } from 'react';
import { FermataMark } from '@/components/ui/fermata-mark';

/** Fills a page that has nothing else to show: empty, missing or broken. */
export function Notice({
  title,
  description,
  children,
}: {
  title: string;
  description: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 px-6 py-16 text-center">
      <FermataMark className="size-12 text-input" />
      <h2 className="font-serif text-2xl tracking-tight">{title}</h2>
      <p className="mb-3 text-sm leading-relaxed text-balance wrap-anywhere text-muted-foreground">{description}</p>
      {children}
    </div>
  );
}
