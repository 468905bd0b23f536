import { useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { AppText, FoldButton } from './app-text';
import { cardMessages } from './messages';

const FOLDED_ROWS = 6;

export type Detail = { label: string; value: ReactNode };

type Props = { title?: string; description?: string; details?: Detail[] };

export function CardHeading({ title, description, details = [] }: Props): ReactNode {
  const t = useT(cardMessages);
  const [unfolded, setUnfolded] = useState(false);
  const foldedAway = details.length - FOLDED_ROWS;

  return (
    <div className="flex flex-col gap-1 empty:hidden">
      {title && <AppText text={title} className="font-medium" />}
      {description && <AppText text={description} className="text-muted-foreground" />}
      {details.length > 0 && <DetailList details={unfolded ? details : details.slice(0, FOLDED_ROWS)} />}
      {foldedAway > 0 && (
        <FoldButton aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? t('showLess') : t('moreDetails', { count: foldedAway })}
        </FoldButton>
      )}
    </div>
  );
}

function DetailList({ details }: { details: Detail[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-0.5">
      {details.map(({ label, value }, index) => (
        <div key={index} className="contents">
          <dt className="text-muted-foreground">
            <AppText text={label} />
          </dt>
          <dd className="justify-self-start">{typeof value === 'string' ? <AppText text={value} /> : value}</dd>
        </div>
      ))}
    </dl>
  );
}
