import type { CardAction } from 'fermata-sdk/cards';
import { CheckIcon, CircleAlertIcon, LoaderCircleIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { AppText } from './app-text';
import { cardMessages } from './messages';
import { buttonLabel } from './plain-text';
import { blocksButtons, press, usePress, type ActionName, type CardOperation, type PressError } from './presses';

type Props = {
  operation: CardOperation;
  /** What the buttons answer. They stay off after an accepted press for as long as this is the same. */
  question: string;
  actions: Partial<Record<ActionName, CardAction>>;
  /** Comes first in the row. */
  children?: ReactNode;
};

const VARIANTS = { approve: 'default', decline: 'outline', cancel: 'outline' } as const;
const ACTION_NAMES = Object.keys(VARIANTS) as ActionName[];

/** A card's row of buttons, and what came of the last press. */
export function CardActions({ operation, question, actions, children }: Props): ReactNode {
  const t = useT(cardMessages);
  const last = usePress(operation.toolCallId, question);
  const blocked = blocksButtons(last);

  return (
    <div>
      <div className="flex flex-wrap items-center gap-2">
        {children}
        {ACTION_NAMES.map((name) => {
          const action = actions[name];
          const phase = last?.action === name ? last.phase : undefined;
          return (
            action && (
              // Not `disabled`, which would drop a keyboard user's focus.
              <Button
                key={name}
                type="button"
                size="sm"
                variant={VARIANTS[name]}
                className="max-w-full aria-disabled:cursor-default"
                aria-disabled={blocked}
                onClick={() => void press(operation, question, name, action.path)}
              >
                {phase === 'sending' && <LoaderCircleIcon className="animate-spin" />}
                {phase === 'sent' && <CheckIcon />}
                <bdi className="truncate">{buttonLabel(action.label) ?? t(`actions.${name}`)}</bdi>
              </Button>
            )
          );
        })}
        <span role="status" className="text-xs text-muted-foreground empty:sr-only">
          {last && last.phase !== 'failed' && t(last.phase)}
        </span>
      </div>
      {last?.phase === 'failed' && <PressFailure {...last.error} />}
    </div>
  );
}

function PressFailure({ status, message }: PressError): ReactNode {
  const t = useT(cardMessages);
  return (
    <div role="alert" className="mt-2 flex gap-2 rounded-lg bg-destructive-soft px-3 py-2 text-destructive">
      <CircleAlertIcon className="mt-0.5 size-4 shrink-0" />
      <AppText text={message || (status ? t('refused', { status: String(status) }) : t('noReply'))} />
    </div>
  );
}
