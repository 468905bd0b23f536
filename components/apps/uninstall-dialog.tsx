import type { ReactNode } from 'react';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import {
  AlertDialog,
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
} from '@/components/ui/alert-dialog';
import {
  AlertDialogFooter,
  AlertDialogHeader,
  AlertDialogTitle,
  AlertDialogTrigger,
} from '@/components/ui/alert-dialog';
import { Button } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import type { ListedApp } from '@/server/apps/list';
import { Failure } from './preview-panel';
import { counted } from './words';

export function UninstallDialog({ app, onUninstalled }: { app: ListedApp; onUninstalled: () => void }): ReactNode {
  const { installationId, displayName, environment, pending } = app;
  const utils = trpc.useUtils();
  const errorText = useErrorText();
  // The dialog closes by leaving the page, together with its app's card.
  const uninstall = trpc.apps.uninstall.useMutation({
    async onSuccess() {
      void utils.apps.surfaces.invalidate();
      await utils.apps.list.invalidate();
      toast.success(`${displayName} was uninstalled from ${environment}.`);
    },
  });

  function onOpenChange(open: boolean): void {
    if (!open) return;
    uninstall.reset();
    // The count must be the current one.
    void utils.apps.list.invalidate();
  }

  return (
    <AlertDialog onOpenChange={onOpenChange}>
      <AlertDialogTrigger asChild>
        <Button variant="ghost" size="sm" aria-label={`Uninstall ${displayName}`}>
          Uninstall
        </Button>
      </AlertDialogTrigger>
      <AlertDialogContent
        lang="en"
        onCloseAutoFocus={(event) => {
          if (uninstall.isIdle || uninstall.isError) return;
          event.preventDefault();
          onUninstalled();
        }}
      >
        <AlertDialogHeader>
          <AlertDialogTitle>
            Uninstall {displayName} from {environment}?
          </AlertDialogTitle>
          <AlertDialogDescription>
            {pending > 0 ? (
              <>
                <strong className="font-medium text-foreground">
                  This cancels {counted(pending, 'pending operation')}
                </strong>
                , and each conversation goes on without its result.
              </>
            ) : (
              'It has no pending operations.'
            )}{' '}
            The agent will no longer have its tools. Past conversations and operations are kept.
          </AlertDialogDescription>
        </AlertDialogHeader>
        {uninstall.error && <Failure title="The uninstall failed">{errorText(uninstall.error)}</Failure>}
        <AlertDialogFooter>
          <AlertDialogCancel>Keep it</AlertDialogCancel>
          <Button
            variant="destructive"
            aria-disabled={uninstall.isPending || undefined}
            onClick={() => uninstall.isPending || uninstall.mutate({ installationId })}
          >
            Uninstall
          </Button>
        </AlertDialogFooter>
      </AlertDialogContent>
    </AlertDialog>
  );
}
