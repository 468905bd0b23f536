import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { CardActions } from './card-actions';
import { cardMessages } from './messages';
import type { BodyProps } from './operation-card';

export function ApprovalBody({ card, operation }: BodyProps<'approval'>): ReactNode {
  const t = useT(cardMessages);
  const { approve, decline } = card;
  if (!approve && !decline) return <p className="text-muted-foreground">{t('someoneElseDecides')}</p>;
  return <CardActions operation={operation} question={JSON.stringify(card)} actions={{ approve, decline }} />;
}
