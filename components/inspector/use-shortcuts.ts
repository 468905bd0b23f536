import { useEffect, useEffectEvent } from 'react';
import { changeView } from './use-view';

export const SEARCH_ID = 'operation-search';

const ROW = 'a[data-call]';
const KEEPS_ITS_KEYS =
  'input, textarea, [role=combobox], [role=listbox], [role=menu], [role=dialog], [role=alertdialog]';

/** Opens the row that is `step` away from the focused or open one. */
function move(step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>(ROW)];
  const from = document.activeElement?.closest(ROW) ?? document.querySelector(`${ROW}[aria-current]`);
  const next = from ? rows[rows.findIndex((row) => row === from) + step] : rows[0];
  next?.focus();
  if (next) changeView({ call: next.dataset.call }, 'replaceState');
}

/** Closes the detail, and gives the focus back to its row once a narrow screen shows the list again. */
export function closeDetail(): void {
  const row = document.querySelector<HTMLElement>(`${ROW}[aria-current]`);
  changeView({ call: undefined });
  requestAnimationFrame(() => row?.focus());
}

export function useShortcuts(toggleLive: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest(KEEPS_ITS_KEYS)) return;
    const actions: Record<string, (() => void) | undefined> = {
      j: () => move(1),
      k: () => move(-1),
      p: toggleLive,
      '/': () => document.getElementById(SEARCH_ID)?.focus(),
      Escape: closeDetail,
      // Elsewhere the arrows scroll.
      ...(target.closest(ROW) && { ArrowDown: () => move(1), ArrowUp: () => move(-1) }),
    };
    if (!actions[key]) return;
    event.preventDefault();
    actions[key]();
  });

  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}
