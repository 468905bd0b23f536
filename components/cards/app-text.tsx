import { useMemo, useState, type ComponentProps, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { cn } from '@/components/ui/cn';
import { cardMessages } from './messages';
import { plainText, shorten } from './plain-text';

const FOLDED_LENGTH = 240;
const FOLDED_LINES = 4;

/** Text from an app. Its direction and its stacked accents stay inside its box, and a long one starts folded. */
export function AppText({ text, className }: { text: string; className?: string }): ReactNode {
  const t = useT(cardMessages);
  const [unfolded, setUnfolded] = useState(false);
  const whole = useMemo(() => plainText(text), [text]);
  const folded = shorten(whole, Math.min(FOLDED_LENGTH, whole.split('\n', FOLDED_LINES).join('\n').length));

  return (
    <div className={cn('min-w-0', className)}>
      <p dir="auto" className="overflow-hidden whitespace-pre-line wrap-anywhere">
        {unfolded ? whole : folded}
      </p>
      {folded !== whole && (
        <FoldButton aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {t(unfolded ? 'showLess' : 'showMore')}
        </FoldButton>
      )}
    </div>
  );
}

export function FoldButton(props: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className="min-h-6 self-start rounded-sm text-xs font-medium text-primary underline-offset-3 hover:underline"
      {...props}
    />
  );
}
