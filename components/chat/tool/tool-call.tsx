import {
  BanIcon,
  ChevronDownIcon,
  CircleCheckIcon,
  CircleXIcon,
  EllipsisIcon,
  HistoryIcon,
  LoaderCircleIcon,
  ScanSearchIcon,
  TimerOffIcon,
} from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { ToolView } from '@/components/app-frame/tool-view';
import { useT } from '@/components/i18n/use-t';
import { AppLink } from '@/components/shell/app-link';
import { useViewer } from '@/components/shell/viewer';
import { trpc } from '@/components/trpc/client';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { FermataMark } from '@/components/ui/fermata-mark';
import type { Tone } from '@/components/ui/tones';
import type { ToolPartView } from '@/server/conversations/types';
import type { Environment } from '@/server/environment';
import { useAppName } from '../use-app-name';
import { Details } from './details';
import { lookOf, sentenceOf, titleOf, type Look } from './look';
import { toolMessages } from './messages';

const LOOKS: Record<Look, { tone: Tone; icon: ReactNode; frame?: string }> = {
  preparing: { tone: 'neutral', icon: <EllipsisIcon /> },
  running: { tone: 'neutral', icon: <LoaderCircleIcon className="animate-spin" /> },
  pending: { tone: 'pending', icon: <FermataMark />, frame: 'border-pending/30' },
  completed: { tone: 'success', icon: <CircleCheckIcon /> },
  failed: { tone: 'destructive', icon: <CircleXIcon />, frame: 'border-destructive/30' },
  cancelled: { tone: 'neutral', icon: <BanIcon />, frame: 'border-dashed border-input bg-transparent' },
  expired: { tone: 'info', icon: <TimerOffIcon />, frame: 'border-dotted border-input bg-transparent' },
  late: { tone: 'late', icon: <HistoryIcon />, frame: 'border-late/50' },
};

type ToolCallProps = { conversationId: string; environment: Environment; part: ToolPartView };

/** A tool call's one surface in the transcript. It stays in place through all of the call's states. */
export const ToolCall = memo(function ToolCall({ conversationId, environment, part: sent }: ToolCallProps): ReactNode {
  const t = useT(toolMessages);
  const [open, setOpen] = useState(false);
  const { toolCallId } = sent;
  const whole = trpc.conversations.toolCall.useQuery(
    { conversationId, toolCallId },
    { enabled: open && sent.omitted === true },
  );
  const part = sent.omitted && whole.data?.status === sent.status ? whole.data : sent;
  const appName = useAppName(environment, part);
  const isAdmin = useViewer().role === 'admin';
  const look = lookOf(part);
  const { tone, icon, frame } = LOOKS[look];
  const title = titleOf(part);

  return (
    <div
      role="group"
      aria-label={title}
      data-testid="tool-call"
      data-call={toolCallId}
      data-state={part.state}
      data-status={part.status}
      className={cn('rounded-xl border bg-card text-sm', frame)}
    >
      <div className="flex items-center gap-0.5 py-2 pr-2 pl-3.5">
        <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-3 gap-y-1 pr-1.5">
          <p className="flex min-w-0 flex-1 basis-28 gap-x-2 max-sm:flex-col sm:items-baseline">
            <span className="truncate font-medium">{title}</span>
            <span className="max-w-40 shrink-0 truncate text-xs text-muted-foreground">{appName}</span>
          </p>
          <Badge key={look} variant={tone} className="animate-in duration-300 zoom-in-90">
            {icon} {look === 'late' ? t(`late.${lateLabel(part)}`) : t(`looks.${look}`)}
          </Badge>
        </div>
        {isAdmin && look !== 'preparing' && (
          <Button asChild variant="ghost" size="icon-sm">
            <AppLink href={`/operations?call=${toolCallId}`} aria-label={t('inspect')} title={t('inspect')}>
              <ScanSearchIcon />
            </AppLink>
          </Button>
        )}
        <Button
          variant="ghost"
          size="icon-sm"
          aria-label={t('details')}
          title={t('details')}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <ChevronDownIcon className={cn('transition-transform', open && 'rotate-180')} />
        </Button>
      </div>
      <div className="px-3.5 pb-3 empty:hidden">
        <ToolView
          conversationId={conversationId}
          part={part}
          environment={environment}
          fallback={<AppWords part={part} />}
        />
        <Ending part={part} />
      </div>
      {open && <Details part={part} loadError={whole.error} />}
    </div>
  );
});

function lateLabel({ endReason, status }: ToolPartView): 'stopped' | 'expired' | 'other' {
  if (status === 'expired') return 'expired';
  return endReason === 'stopped' || endReason === 'steered' || endReason === 'dismissed' ? 'stopped' : 'other';
}

/** What the app said, when the app ended the call. */
function AppWords({ part }: { part: ToolPartView }): ReactNode {
  const sentence = part.endReason ? undefined : sentenceOf(part.status === 'completed' ? part.result : part.error);
  return sentence ? <p className="-mt-1 line-clamp-3 wrap-anywhere text-muted-foreground">{sentence}</p> : null;
}

/** Why Core ended the call, and what the app reported afterwards. An app's own view cannot know either. */
function Ending({ part: { endReason, lateOutcome, error } }: { part: ToolPartView }): ReactNode {
  const t = useT(toolMessages);
  if (!endReason) return null;
  const cause = endReason === 'deferral_refused' || endReason === 'no_answer' ? sentenceOf(error) : undefined;
  return (
    <div className="space-y-2 wrap-anywhere not-first:mt-2 first:-mt-1">
      <p className="text-muted-foreground">
        {t(`reasons.${endReason}`)} {cause ?? (!lateOutcome && t('mayHaveHappened'))}
      </p>
      {lateOutcome && (
        <p className="rounded-lg bg-late-soft px-3 py-2 text-late">
          <strong className="font-semibold">{t(`lateOutcome.${lateOutcome.status}`)}</strong>{' '}
          {sentenceOf(lateOutcome.status === 'completed' ? lateOutcome.result : lateOutcome.error)}
        </p>
      )}
    </div>
  );
}
