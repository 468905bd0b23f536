import { ChevronRightIcon, ScissorsIcon } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import type { Environment } from '@/server/environment';
import { Markdown } from './markdown/markdown';
import { chatMessages } from './messages';
import { textOf, type Row } from './rows';
import { ToolCall } from './tool/tool-call';

const LONG_MESSAGE = 1500;

export const UserMessage = memo(function UserMessage({ parts }: Pick<Row, 'parts'>): ReactNode {
  const t = useT(chatMessages);
  const [whole, setWhole] = useState(false);
  const text = textOf(parts);
  const long = text.length > LONG_MESSAGE;
  return (
    <div data-role="user" className="group my-3 flex items-end justify-end gap-1.5">
      <CopyButton
        value={text}
        label={t('copyMessage')}
        className="opacity-0 group-hover:opacity-100 focus-visible:opacity-100"
      />
      <div className="max-w-[85%] rounded-[1.25rem] rounded-br-md bg-accent/70 px-4 py-2.5">
        <span className="sr-only select-none">{t('youSaid')}</span>
        <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
          {long && !whole ? `${text.slice(0, LONG_MESSAGE / 2).replace(/\p{Cs}$/u, '')}…` : text}
        </p>
        {long && (
          <button
            className="mt-1 rounded text-sm font-medium text-primary"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          >
            {t(whole ? 'showLess' : 'showAll')}
          </button>
        )}
      </div>
    </div>
  );
});

type StepProps = Omit<Row, 'id' | 'role'> & { conversationId: string; environment: Environment };

/** One model step. */
export const Step = memo(function Step({
  conversationId,
  environment,
  parts,
  streaming,
  cutShort,
  answer,
}: StepProps): ReactNode {
  const t = useT(chatMessages);
  return (
    <div data-role="assistant" aria-busy={streaming} className="flex flex-col gap-2.5 empty:hidden">
      {parts.map((part, index) => {
        if (part.type === 'tool')
          return (
            <ToolCall key={part.toolCallId} conversationId={conversationId} environment={environment} part={part} />
          );
        if (part.text.trim() === '') return null;
        const growing = streaming && index === parts.length - 1;
        const Prose = part.type === 'reasoning' ? Reasoning : Markdown;
        return <Prose key={index} text={part.text} streaming={growing} />;
      })}
      {cutShort && (
        <p className="flex items-center gap-1.5 text-xs text-muted-foreground">
          <ScissorsIcon className="size-3.5" /> {t('cutShort')}
        </p>
      )}
      {answer && <CopyButton value={answer} label={t('copyAnswer')} className="-mt-1 -ml-1.5" />}
    </div>
  );
});

function Reasoning({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  const t = useT(chatMessages);
  const [open, setOpen] = useState(false);
  return (
    <div className="text-sm text-muted-foreground">
      <button
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex items-center gap-1 rounded py-0.5 hover:text-foreground"
      >
        {t(streaming ? 'thinking' : 'reasoning')}
        <ChevronRightIcon className={cn('size-3.5 transition-transform', open && 'rotate-90')} />
      </button>
      {open && (
        <div className="mt-2 border-l-2 pl-4">
          <Markdown text={text} streaming={streaming} />
        </div>
      )}
    </div>
  );
}
