import { BanIcon, SendIcon, TerminalIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/confirm';
import { CopyButton } from '@/components/ui/copy-button';
import {
  Dialog,
  DialogContent,
  DialogDescription,
  DialogHeader,
  DialogTitle,
  DialogTrigger,
} from '@/components/ui/dialog';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { toast } from '@/components/ui/toast';
import type { CallInspection } from '@/server/inspector/types';
import { curlCommand, type CurlRequest, type CurlTarget } from './curl';

const CURL_REQUESTS: CurlRequest[] = ['complete', 'fail', 'progress', 'status'];

function CurlDialog({ target }: { target: CurlTarget }): ReactNode {
  return (
    <Dialog>
      <DialogTrigger asChild>
        <Button variant="outline" size="sm">
          <TerminalIcon />
          Copy as curl
        </Button>
      </DialogTrigger>
      <DialogContent lang="en" className="max-w-2xl">
        <DialogHeader>
          <DialogTitle>Copy as curl</DialogTitle>
          <DialogDescription>
            Fermata never shows a token. Set the variable to the one that your app holds for this call.
          </DialogDescription>
        </DialogHeader>
        <Tabs defaultValue="complete">
          <TabsList>
            {CURL_REQUESTS.map((request) => (
              <TabsTrigger key={request} value={request} className="px-2.5 capitalize">
                {request}
              </TabsTrigger>
            ))}
          </TabsList>
          {CURL_REQUESTS.map((request) => (
            <TabsContent key={request} value={request} className="space-y-3 text-right">
              <pre className="rounded-xl bg-muted p-3 text-left text-xs leading-relaxed whitespace-pre-wrap wrap-anywhere">
                {curlCommand(request, target)}
              </pre>
              <CopyButton value={curlCommand(request, target)}>Copy</CopyButton>
            </TabsContent>
          ))}
        </Tabs>
      </DialogContent>
    </Dialog>
  );
}

function CancelDialog({ disabled, onConfirm }: { disabled: boolean; onConfirm: () => void }): ReactNode {
  return (
    <Confirm
      lang="en"
      title="Cancel this operation?"
      description="The model is told that it was cancelled, and the run goes on. The app can no longer complete it, and nothing that it has already done is undone."
      cancelLabel="Keep waiting"
      confirmLabel="Cancel operation"
      onConfirm={onConfirm}
    >
      <Button variant="outline" size="sm" className="text-destructive" disabled={disabled}>
        <BanIcon />
        Cancel
      </Button>
    </Confirm>
  );
}

export function Actions({ call }: { call: CallInspection }): ReactNode {
  const { toolCallId, installationId, operationId, coreUrl } = call;
  const errorText = useErrorText();
  const utils = trpc.useUtils();
  const outcome = {
    onError: (error: { message: string }) => toast.error(errorText(error)),
    onSettled: () => Promise.all([utils.operations.inspect.invalidate(), utils.operations.list.invalidate()]),
  };
  const cancel = trpc.operations.cancel.useMutation(outcome);
  const resend = trpc.operations.resendNotice.useMutation({
    ...outcome,
    onSuccess: () => toast('The notice is on its way.'),
  });
  const [lastToExpire] = call.tokens.jobs.toSorted((left, right) => right.expiresAt.localeCompare(left.expiresAt));

  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {operationId && <CurlDialog target={{ coreUrl, operationId, jobId: lastToExpire?.jobId }} />}
      {call.canResendNotice && (
        <Button variant="outline" size="sm" disabled={resend.isPending} onClick={() => resend.mutate({ toolCallId })}>
          <SendIcon />
          Resend notice
        </Button>
      )}
      {call.status === 'pending' && installationId && operationId && (
        <CancelDialog disabled={cancel.isPending} onConfirm={() => cancel.mutate({ installationId, operationId })} />
      )}
    </div>
  );
}
