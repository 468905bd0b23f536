import { useSyncExternalStore } from 'react';
import type { Theme } from './protocol';

const VARIABLES = [
  ...['background', 'foreground', 'card', 'muted', 'muted-foreground', 'accent', 'primary', 'primary-foreground'],
  ...['border', 'input', 'ring', 'pending', 'success', 'destructive', 'info'],
].map((name) => `--${name}`);

let cached: { className: string; theme: Theme } | undefined;

/** The page's colours and font, as the browser has resolved them. */
export function usePageTheme(): Theme {
  return useSyncExternalStore(subscribe, read);
}

// The class on <html> is watched, not the theme's React state, which changes before the styles do.
function subscribe(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['class'] });
  return () => observer.disconnect();
}

function read(): Theme {
  const { className, classList } = document.documentElement;
  if (cached?.className !== className) {
    const style = getComputedStyle(document.body);
    const theme: Theme = {
      colorScheme: classList.contains('dark') ? 'dark' : 'light',
      fontFamily: style.fontFamily,
      variables: Object.fromEntries(VARIABLES.map((name) => [name, style.getPropertyValue(name)])),
    };
    cached = { className, theme };
  }
  return cached.theme;
}
