'use client';

import { cardSchema, type Card } from 'fermata-sdk/cards';
import { useMemo, type ComponentType, type ReactNode } from 'react';
import { webUrl } from '@/components/ui/web-url';
import { ApprovalBody } from './approval-card';
import { CardHeading } from './card-heading';
import { DeviceCodeBody } from './device-code-card';
import { FallbackCard } from './fallback-card';
import { LinkBody } from './link-card';
import type { CardOperation } from './presses';
import { ProgressBody } from './progress-card';

export type BodyProps<Kind extends Card['kind']> = { card: Extract<Card, { kind: Kind }>; operation: CardOperation };

/** What each kind of card shows below its heading. */
const BODIES: { [Kind in Card['kind']]: ComponentType<BodyProps<Kind>> } = {
  approval: ApprovalBody,
  link: LinkBody,
  'device-code': DeviceCodeBody,
  progress: ProgressBody,
};

/** A card whose link the page would refuse has nothing to offer, so it counts as plain data. */
const drawableCardSchema = cardSchema.refine((card) => linksOf(card).every((link) => webUrl(link)));

function linksOf(card: Card): string[] {
  if (card.kind === 'device-code') return [card.verificationUrl, card.verificationUrlComplete ?? card.verificationUrl];
  return card.kind === 'link' ? [card.url] : [];
}

/** What a pending operation asks of the user, whatever its `data`. */
export function OperationCard({ item }: { item: CardOperation & { data?: unknown } }): ReactNode {
  const card = useMemo(() => drawableCardSchema.safeParse(item.data).data, [item.data]);

  return (
    <div data-card={card?.kind ?? 'fallback'} className="flex min-w-0 flex-col gap-2.5 text-sm">
      {card ? <BuiltInCard card={card} operation={item} /> : <FallbackCard data={item.data} />}
    </div>
  );
}

function BuiltInCard({ card, operation }: BodyProps<Card['kind']>): ReactNode {
  const Body = BODIES[card.kind] as ComponentType<BodyProps<Card['kind']>>;
  return (
    <>
      <CardHeading title={card.title} description={card.description} details={card.details} />
      <Body card={card} operation={operation} />
    </>
  );
}
