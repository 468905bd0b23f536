import { Progress } from 'radix-ui';
import type { ReactNode } from 'react';
import { useFormatter } from 'use-intl';
import { awaitedTitle } from './awaited-title';
import { CardActions } from './card-actions';
import type { BodyProps } from './operation-card';

export function ProgressBody({ card, operation }: BodyProps<'progress'>): ReactNode {
  const format = useFormatter();
  // Rounded down, so that 100% is never early.
  const percent = card.percent === undefined ? undefined : Math.floor(card.percent);

  return (
    <CardActions operation={operation} question="cancel" actions={{ cancel: card.cancel }}>
      <Progress.Root
        value={percent}
        aria-label={awaitedTitle(card)}
        className="h-1.5 min-w-24 flex-1 overflow-hidden rounded-full bg-accent"
      >
        <Progress.Indicator
          style={{ width: `${percent ?? 100}%` }}
          className="h-full rounded-full bg-primary transition-[width] duration-500 data-[state=indeterminate]:animate-breathe data-[state=indeterminate]:bg-primary/40"
        />
      </Progress.Root>
      {percent !== undefined && (
        <span aria-hidden className="mr-1 min-w-9 text-right text-xs text-muted-foreground tabular-nums">
          {format.number(percent / 100, { style: 'percent' })}
        </span>
      )}
    </CardActions>
  );
}
