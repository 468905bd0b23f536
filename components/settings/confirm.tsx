'use client';

import type { ComponentProps, ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import {
  AlertDialogAction,
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
  AlertDialogFooter,
  AlertDialogHeader,
  AlertDialogTitle,
} from '@/components/ui/alert-dialog';
import { settingsMessages } from './messages';

type ConfirmProps = Pick<ComponentProps<typeof AlertDialogContent>, 'onCloseAutoFocus'> & {
  title: string;
  description: string;
  action: string;
  destructive?: boolean;
  onConfirm: () => void;
};

/** The content of an `AlertDialog`. */
export function Confirm({ title, description, action, destructive, onConfirm, ...props }: ConfirmProps): ReactNode {
  const t = useT(settingsMessages);
  return (
    <AlertDialogContent {...props}>
      <AlertDialogHeader>
        <AlertDialogTitle>{title}</AlertDialogTitle>
        <AlertDialogDescription>{description}</AlertDialogDescription>
      </AlertDialogHeader>
      <AlertDialogFooter>
        <AlertDialogCancel>{t('cancel')}</AlertDialogCancel>
        <AlertDialogAction variant={destructive ? 'destructive' : 'default'} onClick={onConfirm}>
          {action}
        </AlertDialogAction>
      </AlertDialogFooter>
    </AlertDialogContent>
  );
}
