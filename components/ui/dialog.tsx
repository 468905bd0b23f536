'use client';

import { XIcon } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from './button';
import { cn } from './cn';
import { uiMessages } from './messages';
import { styled } from './styled';
import { MODAL, OVERLAY } from './surfaces';

export const Dialog = Primitive.Root;
export const DialogTrigger = Primitive.Trigger;
export const DialogClose = Primitive.Close;
export const DialogHeader = styled('div', 'flex flex-col gap-1.5 pr-6');
export const DialogFooter = styled('div', 'flex flex-col-reverse gap-2 pt-1 sm:flex-row sm:justify-end');
export const DialogTitle = styled(Primitive.Title, 'text-lg font-semibold tracking-tight wrap-anywhere');
export const DialogDescription = styled(
  Primitive.Description,
  'text-sm leading-relaxed wrap-anywhere text-muted-foreground',
);

/** An overlay and a closable surface with no shape of its own: a dialog or a sheet gives it one. */
export function DialogSurface({ children, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  const t = useT(uiMessages);
  return (
    <Primitive.Portal>
      <Primitive.Overlay className={OVERLAY} />
      <Primitive.Content {...props}>
        {children}
        <Primitive.Close asChild>
          <Button variant="ghost" size="icon" className="absolute top-2.5 right-2.5" aria-label={t('close')}>
            <XIcon />
          </Button>
        </Primitive.Close>
      </Primitive.Content>
    </Primitive.Portal>
  );
}

export function DialogContent({ className, ...props }: ComponentProps<typeof DialogSurface>): ReactNode {
  return <DialogSurface className={cn(MODAL, className)} {...props} />;
}
