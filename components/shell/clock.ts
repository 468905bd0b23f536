import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function subscribe(listener: () => void): () => void {
  if (listeners.size === 0) timer = setInterval(() => listeners.forEach((tick) => tick()), 1000);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** A value that depends on the time. All share one timer, and a component renders again only when its value changes. */
export function useClock<Value extends string | number | boolean>(valueAt: (now: number) => Value): Value {
  const read = (): Value => valueAt(Math.ceil(Date.now() / 1000) * 1000);
  return useSyncExternalStore(subscribe, read, read);
}
