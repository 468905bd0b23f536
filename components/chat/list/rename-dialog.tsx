import { useState, type ReactNode, type SubmitEvent } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogContent, DialogFooter, DialogTitle } from '@/components/ui/dialog';
import { Input } from '@/components/ui/input';
import type { ConversationSummary } from '@/server/conversations/types';
import { listMessages } from './messages';

type RenameDialogProps = {
  conversation: ConversationSummary;
  onClose: () => void;
  onCloseAutoFocus: (event: Event) => void;
};

export function RenameDialog({ conversation, onClose, onCloseAutoFocus }: RenameDialogProps): ReactNode {
  const t = useT(listMessages);
  const errorText = useErrorText();
  const [title, setTitle] = useState(conversation.title);
  const rename = trpc.conversations.rename.useMutation({ onSuccess: onClose });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    rename.mutate({ conversationId: conversation.id, title: title.trim() });
  }

  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent aria-describedby={undefined} onCloseAutoFocus={onCloseAutoFocus} className="max-w-md">
        <DialogTitle>{t('renameTitle')}</DialogTitle>
        <form onSubmit={submit} className="space-y-4">
          <Input
            aria-label={t('title')}
            value={title}
            maxLength={200}
            onChange={(event) => setTitle(event.target.value)}
          />
          {rename.error && <Alert variant="destructive">{errorText(rename.error)}</Alert>}
          <DialogFooter>
            <Button type="button" variant="outline" onClick={onClose}>
              {t('cancel')}
            </Button>
            <Button type="submit" disabled={title.trim() === '' || rename.isPending}>
              {t('save')}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
