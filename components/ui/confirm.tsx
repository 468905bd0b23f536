'use client';

import type { ComponentProps, ReactNode } from 'react';
import {
  AlertDialog,
  AlertDialogAction,
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
  AlertDialogFooter,
  AlertDialogHeader,
  AlertDialogTitle,
  AlertDialogTrigger,
} from './alert-dialog';

type ConfirmProps = Pick<ComponentProps<typeof AlertDialog>, 'open' | 'onOpenChange'> & {
  title: string;
  description: string;
  confirmLabel: string;
  cancelLabel: string;
  variant?: 'destructive' | 'default';
  /** When it is not the page's. */
  lang?: string;
  onConfirm: () => void;
  onCloseAutoFocus?: (event: Event) => void;
  /** The button that opens it, unless `open` does. */
  children?: ReactNode;
};

/** Asks before something that is hard to undo. */
export function Confirm({ open, onOpenChange, children, ...question }: ConfirmProps): ReactNode {
  return (
    <AlertDialog open={open} onOpenChange={onOpenChange}>
      {children && <AlertDialogTrigger asChild>{children}</AlertDialogTrigger>}
      <AlertDialogContent lang={question.lang} onCloseAutoFocus={question.onCloseAutoFocus}>
        <AlertDialogHeader>
          <AlertDialogTitle>{question.title}</AlertDialogTitle>
          <AlertDialogDescription>{question.description}</AlertDialogDescription>
        </AlertDialogHeader>
        <AlertDialogFooter>
          <AlertDialogCancel>{question.cancelLabel}</AlertDialogCancel>
          <AlertDialogAction variant={question.variant ?? 'destructive'} onClick={question.onConfirm}>
            {question.confirmLabel}
          </AlertDialogAction>
        </AlertDialogFooter>
      </AlertDialogContent>
    </AlertDialog>
  );
}
