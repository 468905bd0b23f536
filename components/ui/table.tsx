import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { styled } from './styled';

export function Table({ className, ...props }: ComponentProps<'table'>): ReactNode {
  return (
    // Focusable, so that a table wider than the screen can be scrolled by keyboard.
    <div className="relative w-full overflow-x-auto" tabIndex={0}>
      <table className={cn('w-full text-sm', className)} {...props} />
    </div>
  );
}

export const TableHeader = styled('thead', 'border-b');
export const TableBody = styled('tbody', 'divide-y');
export const TableRow = styled('tr', 'data-[state=selected]:bg-muted');
export const TableHead = styled('th', 'h-9 px-3 text-left text-xs font-medium whitespace-nowrap text-muted-foreground');
export const TableCell = styled('td', 'px-3 py-2.5 align-middle');
