import { LIMITS } from '../limits';
import { parseExact } from './exact';
import { scanStructure } from './structure';

export type Parsed = { ok: true; value: unknown } | { ok: false; problem: string };

/** Runs before parsing, so that a body of brackets is refused without building millions of arrays. */
function nestsTooDeep(text: string, envelopeLevels: number): boolean {
  let depth = -envelopeLevels;
  return scanStructure(text, (mark) => {
    if (mark !== ',') depth += mark === '[' || mark === '{' ? 1 : -1;
    return depth > LIMITS.jsonDepth;
  });
}

/**
 * Parses JSON from an app or a model. A `problem` completes a sentence such as "The body …".
 * The levels of an envelope around the app's own value do not count towards the limit.
 */
export function parseUntrusted(
  text: string,
  envelopeLevels: number = 0,
  parse: (text: string) => unknown = parseExact,
): Parsed {
  if (nestsTooDeep(text, envelopeLevels))
    return { ok: false, problem: `is nested more than ${LIMITS.jsonDepth} levels deep` };
  try {
    return { ok: true, value: parse(text) };
  } catch (error) {
    return { ok: false, problem: `is not JSON (${(error as SyntaxError).message})` };
  }
}
