import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { TONES, type Tone } from './tones';

export function Badge({
  className,
  variant = 'neutral',
  ...props
}: ComponentProps<'span'> & { variant?: Tone }): ReactNode {
  return (
    <span
      className={cn(
        'inline-flex w-fit shrink-0 items-center gap-1 rounded-full px-2 py-0.5 text-xs font-medium whitespace-nowrap [&_svg]:size-3.5 [&_svg]:shrink-0',
        TONES[variant],
        className,
      )}
      {...props}
    />
  );
}
