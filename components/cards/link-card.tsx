import { ArrowUpRightIcon, CreditCardIcon, LogInIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { CardActions } from './card-actions';
import { Destination, ExternalLink } from './external-link';
import { cardMessages } from './messages';
import type { BodyProps } from './operation-card';
import { buttonLabel } from './plain-text';

const ICONS = { 'sign-in': LogInIcon, pay: CreditCardIcon, open: ArrowUpRightIcon };

export function LinkBody({ card, operation }: BodyProps<'link'>): ReactNode {
  const t = useT(cardMessages);
  const url = new URL(card.url);
  const purpose = card.purpose ?? 'open';
  const Icon = ICONS[purpose];

  return (
    <CardActions operation={operation} question="cancel" actions={{ cancel: card.cancel }}>
      <Button asChild size="sm" className="max-w-full">
        <ExternalLink url={url}>
          <Icon />
          <bdi className="truncate">{buttonLabel(card.label) ?? t(`links.${purpose}`)}</bdi>
        </ExternalLink>
      </Button>
      <span className="mr-auto min-w-0 text-muted-foreground">
        <Destination url={url} />
      </span>
    </CardActions>
  );
}
