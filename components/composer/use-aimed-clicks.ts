import { useLayoutEffect, useRef, type MouseEvent, type RefObject } from 'react';

const REACTION_MS = 400;

type ListProps<Element> = { ref: RefObject<Element | null>; onClickCapture: (event: MouseEvent) => void };

/**
 * For a list whose rows come and go by themselves. Another row then slides under the pointer, and a click that was
 * already on its way would approve something that the user never read. So the list ignores the pointer for a moment
 * after it changes, and always ignores the second half of a double click.
 */
export function useAimedClicks<Element extends HTMLElement>(rowIds: string[]): ListProps<Element> {
  const ref = useRef<Element>(null);
  const rows = rowIds.join();
  const shown = useRef(rows);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list || shown.current === rows) return;
    shown.current = rows;
    list.toggleAttribute('data-shifting', true);
    const timer = setTimeout(() => list.toggleAttribute('data-shifting', false), REACTION_MS);
    return () => clearTimeout(timer);
  }, [rows]);

  return { ref, onClickCapture: dropRepeatedClick };
}

function dropRepeatedClick(event: MouseEvent): void {
  // A dialog's clicks reach the list too, through React's tree.
  if (event.detail < 2 || !event.currentTarget.contains(event.target as Node)) return;
  event.preventDefault();
  event.stopPropagation();
}
