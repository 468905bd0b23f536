import type { ComponentProps, ReactNode } from 'react';

/**
 * The fermata, music's sign for a held note: the logo, and the icon of whatever is waiting.
 * `holding` makes its dot breathe twice. A wait can last days, and an endless animation would repaint all through it.
 */
export function FermataMark({ holding, ...props }: ComponentProps<'svg'> & { holding?: boolean }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width="24" height="24" fill="currentColor" aria-hidden {...props}>
      <path d="M1.5 17.5C1.5 10 6.1 5 12 5s10.5 5 10.5 12.5h-1.2C20.6 11.6 16.9 8.3 12 8.3s-8.6 3.3-9.3 9.2z" />
      <circle
        cx="12"
        cy="15.5"
        r="2.3"
        className={holding ? 'animate-breathe [animation-iteration-count:2]' : undefined}
      />
    </svg>
  );
}
