import { ArrowUpIcon, ListEndIcon } from 'lucide-react';
import { useLayoutEffect, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { ComposerPanels } from '@/components/app-frame/composer-panels';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { Button } from '@/components/ui/button';
import type { PendingToolResult } from '@/server/conversations/types';
import type { Environment } from '@/server/environment';
import { useDraft, writeDraft } from './drafts';
import { composerMessages } from './messages';
import type { Outbox } from './use-outbox';

/** Safari ends a composition before the keydown that confirms it, and marks that keydown only by this code. */
const IME_KEY_CODE = 229;

type MessageBoxProps = {
  environment: Environment;
  pending: PendingToolResult[];
  live: boolean;
  outbox: Outbox;
  textareaRef: RefObject<HTMLTextAreaElement | null>;
  /** Buttons beside Send. */
  children: ReactNode;
};

/** The only component that follows the draft, so typing renders nothing else. */
export function MessageBox({ environment, pending, live, outbox, textareaRef, children }: MessageBoxProps): ReactNode {
  const t = useT(composerMessages);
  const errorText = useErrorText();
  const draft = useDraft(outbox.slot);
  const setDraft = (text: string): void => writeDraft(outbox.slot, text);
  const blank = draft.trim() === '';

  // A restored draft is continued at its end.
  useLayoutEffect(() => {
    const textarea = textareaRef.current;
    textarea?.setSelectionRange(textarea.value.length, textarea.value.length);
  }, [textareaRef]);

  function send(): void {
    if (blank) return;
    outbox.send(draft);
    setDraft('');
    textareaRef.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent): void {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing newer marks Safari's keydown.
    const composing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key !== 'Enter' || event.shiftKey || composing) return;
    event.preventDefault();
    send();
  }

  return (
    <>
      <div className="relative mx-4 flex flex-col *:mt-2">
        <ComposerPanels
          environment={environment}
          pending={pending}
          value={draft}
          onChange={setDraft}
          textareaRef={textareaRef}
        />
      </div>
      {outbox.error && (
        <p
          role="alert"
          className="mx-2 mt-2 rounded-2xl bg-destructive-soft px-3 py-2 text-sm wrap-anywhere text-destructive"
        >
          <strong className="font-medium">{t('notSent')}</strong> {errorText(outbox.error)}
        </p>
      )}
      <div className="flex items-end gap-1.5 p-2.5 pl-5">
        <textarea
          ref={textareaRef}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={t('message')}
          placeholder={t(live ? 'placeholderBusy' : 'placeholder')}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={sendOnEnter}
          className="field-sizing-content max-h-[25dvh] min-h-9 min-w-0 flex-1 resize-none py-1.5 text-base leading-6 outline-none placeholder:text-muted-foreground not-supports-[field-sizing:content]:h-21 md:text-[0.9375rem]"
        />
        {/* Stop has its own place: in Send's, a double click would stop the run that it had just started. */}
        {children}
        <Button
          size="icon"
          className="rounded-full"
          aria-label={t(live ? 'queue' : 'send')}
          title={t(live ? 'queue' : 'send')}
          disabled={blank}
          onClick={send}
        >
          {live ? <ListEndIcon /> : <ArrowUpIcon />}
        </Button>
      </div>
    </>
  );
}
