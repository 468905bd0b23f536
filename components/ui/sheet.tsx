'use client';

import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { DialogSurface } from './dialog';
import { styled } from './styled';

export {
  Dialog as Sheet,
  DialogClose as SheetClose,
  DialogDescription as SheetDescription,
  DialogTitle as SheetTitle,
  DialogTrigger as SheetTrigger,
} from './dialog';

export const SheetHeader = styled('div', 'flex flex-col gap-1.5 p-4 pr-12');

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
