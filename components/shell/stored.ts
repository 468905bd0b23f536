import { useSyncExternalStore } from 'react';

const PREFIX = 'fermata:';
const listeners = new Set<() => void>();

/** Values that the browser refused to store (storage is full or blocked) still hold until the page closes. */
const unsaved = new Map<string, string | null>();

export function readStored(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null removes the value. */
export function writeStored(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  for (const listener of listeners) listener();
}

export function removeStoredUnder(keyPrefix: string): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX + keyPrefix)) localStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing.
  }
}

/** Hears of writes from this tab and from others. */
export function subscribeToStored(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

export function useStored(key: string): string | null {
  return useSyncExternalStore(
    subscribeToStored,
    () => readStored(key),
    () => null,
  );
}
