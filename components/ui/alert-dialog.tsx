'use client';

import { AlertDialog as Primitive } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { cn } from './cn';
import { styled } from './styled';
import { MODAL, OVERLAY } from './surfaces';

export { DialogFooter as AlertDialogFooter, DialogHeader as AlertDialogHeader } from './dialog';

export const AlertDialog = Primitive.Root;
export const AlertDialogTrigger = Primitive.Trigger;
export const AlertDialogTitle = styled(Primitive.Title, 'text-lg font-semibold tracking-tight wrap-anywhere');
export const AlertDialogDescription = styled(
  Primitive.Description,
  'text-sm leading-relaxed wrap-anywhere text-muted-foreground',
);

export function AlertDialogContent({ className, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  return (
    <Primitive.Portal>
      <Primitive.Overlay className={OVERLAY} />
      <Primitive.Content className={cn(MODAL, 'max-w-md', className)} {...props} />
    </Primitive.Portal>
  );
}

export function AlertDialogAction(props: ButtonProps): ReactNode {
  return (
    <Primitive.Action asChild>
      <Button {...props} />
    </Primitive.Action>
  );
}

export function AlertDialogCancel(props: ButtonProps): ReactNode {
  return (
    <Primitive.Cancel asChild>
      <Button variant="outline" {...props} />
    </Primitive.Cancel>
  );
}
