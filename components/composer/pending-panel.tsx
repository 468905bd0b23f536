import { ChevronDownIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isSettled } from '@/components/chat/transcript-state';
import { useT } from '@/components/i18n/use-t';
import { cn } from '@/components/ui/cn';
import { FermataMark } from '@/components/ui/fermata-mark';
import type { PendingToolResult, ToolPartView } from '@/server/conversations/types';
import { composerMessages } from './messages';
import { PendingList } from './pending-list';
import { useAimedClicks } from './use-aimed-clicks';

const MOST_PIPS = 8;

/** What the run waits for. `calls` are all those of the step, settled or not. */
export function PendingPanel({ items, calls }: { items: PendingToolResult[]; calls: ToolPartView[] }): ReactNode {
  const t = useT(composerMessages);
  const [open, setOpen] = useState(true);
  // The items and the transcript arrive separately. The count follows the items, so the panel agrees with itself.
  const waiting = new Set(items.map(({ toolCallId }) => toolCallId));
  const aimed = useAimedClicks<HTMLDivElement>([...waiting]);
  const sameStep = calls.some(({ toolCallId }) => waiting.has(toolCallId));
  const settled = calls.filter(
    (call) => isSettled(call) || (call.status === 'pending' && !waiting.has(call.toolCallId)),
  ).length;

  return (
    <section
      aria-label={t('pending')}
      className="-mb-6 flex max-h-[62dvh] min-h-0 animate-in flex-col rounded-t-3xl border border-b-0 border-pending/25 bg-pending-soft pb-6 duration-300 fade-in slide-in-from-bottom-3"
    >
      <button
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-11 shrink-0 items-center gap-2 rounded-t-3xl px-5 text-sm text-pending -outline-offset-2"
      >
        <FermataMark holding className="-mt-0.5 size-5 shrink-0" />
        <span className="mr-auto truncate font-medium">{t('waitingFor', { count: items.length })}</span>
        {sameStep && calls.length > 1 && (
          <>
            {calls.length <= MOST_PIPS && (
              <span aria-hidden className="flex gap-1 max-sm:hidden">
                {calls.map(({ toolCallId }, index) => (
                  <span
                    key={toolCallId}
                    className={cn('h-1 w-4 rounded-full', index < settled ? 'bg-pending' : 'bg-pending/20')}
                  />
                ))}
              </span>
            )}
            <span aria-live="polite" className="shrink-0 text-xs tabular-nums">
              {t('settled', { settled, total: calls.length })}
            </span>
          </>
        )}
        <ChevronDownIcon className={cn('size-4 shrink-0 transition-transform', !open && 'rotate-180')} />
      </button>
      <div hidden={!open} className="relative min-h-0 overflow-y-auto overscroll-contain px-2 pb-2">
        <div className="@container" {...aimed}>
          <PendingList items={items} />
        </div>
      </div>
    </section>
  );
}
