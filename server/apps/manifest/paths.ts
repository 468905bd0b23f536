import { posix } from 'node:path';

/** One spelling for a path, however it was typed: Windows has backslashes, and macOS decomposes accents. */
export function normalisePath(path: string): string {
  return posix.normalize(path.normalize('NFC').replaceAll('\\', '/'));
}
