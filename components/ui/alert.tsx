import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { styled } from './styled';
import { TONES, type Tone } from './tones';

/** An optional icon, then a title and a description. Only a `destructive` one interrupts a screen reader. */
export function Alert({
  className,
  variant = 'neutral',
  ...props
}: ComponentProps<'div'> & { variant?: Tone }): ReactNode {
  return (
    <div
      role={variant === 'destructive' ? 'alert' : 'status'}
      className={cn(
        'relative space-y-1 rounded-xl px-4 py-3 text-sm wrap-anywhere has-[>svg]:pl-10.5 [&>svg]:absolute [&>svg]:top-3.5 [&>svg]:left-4 [&>svg]:size-4',
        TONES[variant],
        className,
      )}
      {...props}
    />
  );
}

export const AlertTitle = styled('p', 'font-medium');
export const AlertDescription = styled('div', 'leading-relaxed');
