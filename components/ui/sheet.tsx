'use client';

import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { DialogSurface } from './dialog';

export { Dialog as Sheet, DialogTitle as SheetTitle, DialogTrigger as SheetTrigger } from './dialog';

const SIDES = {
  left: 'left-0 border-r data-[state=closed]:slide-out-to-left data-[state=open]:slide-in-from-left',
  right: 'right-0 border-l data-[state=closed]:slide-out-to-right data-[state=open]:slide-in-from-right',
};

type SheetContentProps = ComponentProps<typeof DialogSurface> & { side?: keyof typeof SIDES };

export function SheetContent({ className, side = 'right', ...props }: SheetContentProps): ReactNode {
  return (
    <DialogSurface
      className={cn(
        'fixed inset-y-0 z-50 flex w-[88%] max-w-md flex-col bg-background shadow-raised duration-200 outline-none data-[state=closed]:animate-out data-[state=open]:animate-in',
        SIDES[side],
        className,
      )}
      {...props}
    />
  );
}
