import { posix } from 'node:path';
import { parse } from 'es-module-lexer/js';
import { APP_LIMITS } from '../limits';
import { normalisePath } from './paths';

const RELATIVE_SCRIPT = /^\.\.?\/[^\\\p{Cc}]*\.m?js$/u;

/** Only scripts inside the folder: every member can read these, so an import must not pull in just any file. */
function importsOf(path: string, text: string): string[] {
  try {
    return parse(text)[0]
      .flatMap((found) => ('specifier' in found && found.specifier) || [])
      .filter((specifier) => RELATIVE_SCRIPT.test(specifier))
      .map((specifier) => normalisePath(posix.join(posix.dirname(path), specifier)))
      .filter((imported) => !imported.startsWith('../'));
  } catch {
    // The frame meets the same syntax error, reports it, and falls back to the built-in card.
    return [];
  }
}

/**
 * The chunks that a bundler split off these entries, as far as `textOf` has the files that import them.
 * It stops one past the limit.
 */
export function chunksOf(entries: string[], textOf: (path: string) => string | undefined): string[] {
  const modules = new Set(entries);
  const entryCount = modules.size;
  for (const path of modules) {
    if (modules.size - entryCount > APP_LIMITS.chunks) break;
    for (const imported of importsOf(path, textOf(path) ?? '')) modules.add(imported);
  }
  return [...modules].slice(entryCount, entryCount + APP_LIMITS.chunks + 1);
}
