import { EllipsisIcon, LoaderCircleIcon, PencilIcon, Trash2Icon, TriangleAlertIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { memo, useRef, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { AppLink, conversationPath } from '@/components/shell/app-link';
import { useToastError } from '@/components/shell/use-toast-error';
import { useViewer } from '@/components/shell/viewer';
import { draftSlot, forgetDraft } from '@/components/composer/drafts';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Confirm } from '@/components/ui/confirm';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu';
import { FermataMark } from '@/components/ui/fermata-mark';
import type { ConversationSummary } from '@/server/conversations/types';
import { listMessages } from './messages';
import { RenameDialog } from './rename-dialog';

type RowProps = { conversation: ConversationSummary; isOpen: boolean };

export const ConversationRow = memo(function ConversationRow({ conversation, isOpen }: RowProps): ReactNode {
  const t = useT(listMessages);
  const router = useRouter();
  const { userId } = useViewer();
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const menuButton = useRef<HTMLButtonElement>(null);
  const { id, title, pending } = conversation;
  const unread = conversation.unread && !isOpen;
  const { list } = trpc.useUtils().conversations;
  const remove = trpc.conversations.delete.useMutation({
    ...useToastError(),
    onSuccess() {
      forgetDraft(draftSlot(userId, id));
      if (isOpen) router.replace('/');
      void list.invalidate();
    },
  });

  // The menu item that opened the dialog is gone, so the dialog cannot give the focus back by itself.
  function refocus(event: Event): void {
    event.preventDefault();
    menuButton.current?.focus();
  }

  return (
    <li
      className={cn(
        'group flex items-center rounded-lg pr-1 transition-colors',
        isOpen ? 'bg-accent' : 'hover:bg-accent/60',
      )}
    >
      <AppLink
        href={conversationPath(id)}
        aria-current={isOpen ? 'page' : undefined}
        className="flex h-9 min-w-0 flex-1 items-center gap-2 rounded-lg pr-2 pl-3 text-sm -outline-offset-2"
      >
        <span className={cn('flex-1 truncate', unread && 'font-semibold')}>{title}</span>
        <Marks conversation={conversation} unread={unread} />
      </AppLink>
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button
            ref={menuButton}
            variant="ghost"
            size="icon-sm"
            aria-label={t('actions', { title })}
            className="-outline-offset-2 pointer-fine:not-group-focus-within:not-group-hover:not-aria-expanded:sr-only"
          >
            <EllipsisIcon />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="start" onCloseAutoFocus={(event) => dialog && event.preventDefault()}>
          <DropdownMenuItem onSelect={() => setDialog('rename')}>
            <PencilIcon /> {t('rename')}
          </DropdownMenuItem>
          <DropdownMenuItem variant="destructive" onSelect={() => setDialog('delete')}>
            <Trash2Icon /> {t('delete')}
          </DropdownMenuItem>
        </DropdownMenuContent>
      </DropdownMenu>
      {dialog === 'rename' && (
        <RenameDialog conversation={conversation} onClose={() => setDialog(undefined)} onCloseAutoFocus={refocus} />
      )}
      {dialog === 'delete' && (
        <Confirm
          open
          onOpenChange={() => setDialog(undefined)}
          onCloseAutoFocus={refocus}
          title={t('deleteTitle')}
          description={t('deleteHint', { title, pending })}
          confirmLabel={t('delete')}
          cancelLabel={t('cancel')}
          onConfirm={() => remove.mutate({ conversationId: id })}
        />
      )}
    </li>
  );
});

function Marks({
  conversation: { pending, runStatus },
  unread,
}: {
  conversation: ConversationSummary;
  unread: boolean;
}): ReactNode {
  const t = useT(listMessages);
  return (
    <>
      {pending > 0 ? (
        <span
          role="img"
          aria-label={t('waiting', { pending })}
          className="flex items-center gap-1 text-xs font-medium text-pending tabular-nums"
        >
          {pending > 1 && pending} <FermataMark className="size-4" />
        </span>
      ) : runStatus === 'running' ? (
        <LoaderCircleIcon
          role="img"
          aria-label={t('running')}
          className="size-3.5 shrink-0 animate-spin text-muted-foreground"
        />
      ) : (
        runStatus === 'failed' && (
          <TriangleAlertIcon role="img" aria-label={t('failed')} className="size-3.5 shrink-0 text-destructive" />
        )
      )}
      {unread && <span role="img" aria-label={t('unread')} className="mx-1 size-2 shrink-0 rounded-full bg-ring" />}
    </>
  );
}
