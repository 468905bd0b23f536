import { useId, useState, type ReactNode } from 'react';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Dialog, DialogClose, DialogContent, DialogDescription } from '@/components/ui/dialog';
import { DialogFooter, DialogHeader, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { Label } from '@/components/ui/label';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import { Skeleton } from '@/components/ui/skeleton';
import { toast } from '@/components/ui/toast';
import type { ListedApp } from '@/server/apps/list';
import type { Environment } from '@/server/environment';
import { FolderButton } from './folder-button';
import { FolderError, type PickedFolder } from './picked-folder';
import { Failure, PreviewPanel } from './preview-panel';
import { usePreview } from './use-preview';
import { ENVIRONMENT_NAMES, ENVIRONMENTS } from './words';

function EnvironmentField({
  value,
  onChange,
}: {
  value: Environment;
  onChange: (value: Environment) => void;
}): ReactNode {
  const id = useId();
  return (
    <div className="space-y-2">
      <Label htmlFor={id}>Environment</Label>
      <Select value={value} onValueChange={onChange}>
        <SelectTrigger id={id} className="w-full">
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          {ENVIRONMENTS.map((environment) => (
            <SelectItem key={environment} value={environment}>
              {ENVIRONMENT_NAMES[environment]}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
    </div>
  );
}

function InstallForm({ upgrading, onDone }: { upgrading?: ListedApp; onDone: () => void }): ReactNode {
  const [folder, setFolder] = useState<PickedFolder>();
  const [environment, setEnvironment] = useState(upgrading?.environment ?? 'production');
  const { data, error, isLoading } = usePreview(folder, environment);
  const install = trpc.apps.install.useMutation();
  const utils = trpc.useUtils();
  const errorText = useErrorText();
  const ready = data?.preview.ok ? data.preview : undefined;
  const isUpgrade = ready ? ready.upgrade !== undefined : upgrading !== undefined;
  const installError = install.variables === data?.source ? install.error : null;

  function confirm(): void {
    if (!data || !ready || install.isPending) return;
    install.mutate(data.source, {
      onSuccess({ version }) {
        void utils.apps.invalidate();
        toast.success(`${ready.app.displayName} ${version} is installed in ${environment}.`);
        onDone();
      },
    });
  }

  return (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_9.5rem] gap-3">
        <div className="space-y-2">
          <p className="text-sm leading-none font-medium">Folder</p>
          <FolderButton folder={folder} onPick={setFolder} />
        </div>
        <EnvironmentField value={environment} onChange={setEnvironment} />
      </div>
      <p role="status" className="sr-only">
        {isLoading ? 'Checking the app…' : ready && `${ready.app.displayName} is ready to review.`}
      </p>
      {folder && (
        <div
          role="region"
          aria-label="Review"
          tabIndex={0}
          className="-mx-6 min-h-24 space-y-4 overflow-y-auto border-y px-6 py-5 -outline-offset-2"
        >
          {isLoading && <Skeleton className="h-40" />}
          {error && (
            <Failure title="The app could not be read">
              {error instanceof FolderError ? error.message : errorText(error)}
            </Failure>
          )}
          {data && <PreviewPanel preview={data.preview} expectedAppId={upgrading?.appId} />}
        </div>
      )}
      {installError && <Failure title="The install failed">{errorText(installError)}</Failure>}
      <DialogFooter>
        <DialogClose asChild>
          <Button variant="outline">Cancel</Button>
        </DialogClose>
        <Button disabled={!ready} aria-disabled={install.isPending || undefined} onClick={confirm}>
          {isUpgrade ? 'Upgrade' : 'Install'} in {environment}
        </Button>
      </DialogFooter>
    </>
  );
}

/** `children` is the button that opens it. */
export function InstallDialog({ upgrading, children }: { upgrading?: ListedApp; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <DialogTrigger asChild>{children}</DialogTrigger>
      <DialogContent lang="en" className="max-w-xl">
        <DialogHeader>
          <DialogTitle>{upgrading ? `Upgrade ${upgrading.displayName}` : 'Install an app'}</DialogTitle>
          <DialogDescription>
            Choose the folder with its manifest.yaml. Only the files that the manifest needs are uploaded.
          </DialogDescription>
        </DialogHeader>
        <InstallForm upgrading={upgrading} onDone={() => setOpen(false)} />
      </DialogContent>
    </Dialog>
  );
}
