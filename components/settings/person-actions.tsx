'use client';

import { EllipsisIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { errorCode } from '@/components/trpc/errors';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/confirm';
import { Dialog, DialogContent, DialogDescription, DialogHeader, DialogTitle } from '@/components/ui/dialog';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { toast } from '@/components/ui/toast';
import type { Person } from '@/server/auth/people';
import { ApiKeys } from './api-keys';
import { settingsMessages } from './messages';
import { ShownLink } from './shown-once';

type DialogName = 'link' | 'keys' | 'role' | 'disable';

export function PersonActions({ person: { userId, email, role, status } }: { person: Person }): ReactNode {
  const t = useT(settingsMessages);
  const errorText = useErrorText();
  const utils = trpc.useUtils();
  const trigger = useRef<HTMLButtonElement>(null);
  const [dialog, setDialog] = useState<DialogName>();

  const change = {
    onError: (error: { message: string }) =>
      toast.error(errorCode(error) === 'CONFLICT' ? t('people.indispensable', { email }) : errorText(error)),
    onSettled: () => Promise.all([utils.users.invalidate(), utils.session.invalidate()]),
  };
  const setRole = trpc.users.setRole.useMutation(change);
  const disable = trpc.users.disable.useMutation(change);
  const enable = trpc.users.enable.useMutation(change);
  const link = trpc.users.signInLink.useMutation({
    onError: (error) => toast.error(errorText(error)),
    onSuccess: () => setDialog('link'),
  });

  const otherRole = role === 'admin' ? 'member' : 'admin';
  const shownFor = (name: DialogName): { open: boolean; onOpenChange: () => void } => ({
    open: dialog === name,
    onOpenChange: () => setDialog(undefined),
  });
  // The menu item that opened a dialog is gone when it closes.
  const focusTrigger = (): void => trigger.current?.focus();

  return (
    <>
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button ref={trigger} variant="ghost" size="icon" aria-label={t('people.actions', { email })}>
            <EllipsisIcon />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="end">
          <DropdownMenuItem disabled={status === 'disabled'} onSelect={() => link.mutate({ email })}>
            {t('people.newLink')}
          </DropdownMenuItem>
          <DropdownMenuItem onSelect={() => setDialog('keys')}>{t('keys.title')}</DropdownMenuItem>
          <DropdownMenuItem onSelect={() => setDialog('role')}>{t(`people.make.${otherRole}.action`)}</DropdownMenuItem>
          <DropdownMenuSeparator />
          {status === 'disabled' ? (
            <DropdownMenuItem onSelect={() => enable.mutate({ userId })}>{t('people.enable')}</DropdownMenuItem>
          ) : (
            <DropdownMenuItem variant="destructive" onSelect={() => setDialog('disable')}>
              {t('people.disable')}
            </DropdownMenuItem>
          )}
        </DropdownMenuContent>
      </DropdownMenu>

      <Dialog {...shownFor('link')}>
        <DialogContent onCloseAutoFocus={focusTrigger}>
          <DialogHeader>
            <DialogTitle>{t('people.newLink')}</DialogTitle>
            <DialogDescription>{t('people.newLinkDescription')}</DialogDescription>
          </DialogHeader>
          {link.data && <ShownLink {...link.data} />}
        </DialogContent>
      </Dialog>

      <Dialog {...shownFor('keys')}>
        <DialogContent onCloseAutoFocus={focusTrigger}>
          <DialogHeader>
            <DialogTitle>{t('keys.title')}</DialogTitle>
            <DialogDescription>{t('people.keysDescription', { email })}</DialogDescription>
          </DialogHeader>
          <ApiKeys userId={userId} />
        </DialogContent>
      </Dialog>

      <Confirm
        {...shownFor('role')}
        title={t(`people.make.${otherRole}.title`, { email })}
        description={t(`people.make.${otherRole}.description`)}
        cancelLabel={t('cancel')}
        variant="default"
        confirmLabel={t(`people.make.${otherRole}.action`)}
        onConfirm={() => setRole.mutate({ userId, role: otherRole })}
        onCloseAutoFocus={focusTrigger}
      />

      <Confirm
        {...shownFor('disable')}
        title={t('people.disableTitle', { email })}
        description={t('people.disableDescription')}
        cancelLabel={t('cancel')}
        confirmLabel={t('people.disable')}
        onConfirm={() => disable.mutate({ userId })}
        onCloseAutoFocus={focusTrigger}
      />
    </>
  );
}
