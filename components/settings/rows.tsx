'use client';

import type { ReactNode } from 'react';
import { useErrorText } from '@/components/shell/use-error-text';
import { ErrorAlert } from '@/components/sign-in/failure-alert';
import { Skeleton } from '@/components/ui/skeleton';
import { styled } from '@/components/ui/styled';

export const Row = styled('li', 'flex min-h-14 items-center gap-3 py-2.5 text-sm last:min-h-0 last:pb-0');

type RowsProps = { error: { message: string } | null; empty: string; children: ReactNode[] | undefined };

/** A list in each of its states. `children` is undefined until it has loaded. */
export function Rows({ error, empty, children }: RowsProps): ReactNode {
  const errorText = useErrorText();
  if (!children) return error ? <ErrorAlert>{errorText(error)}</ErrorAlert> : <Skeleton className="h-12" />;
  if (children.length === 0) return <p className="border-t pt-4 text-sm text-muted-foreground">{empty}</p>;
  return <ul className="divide-y border-t">{children}</ul>;
}
