import { LIMITS } from '../limits';
import { parseExact } from './exact';

export type Parsed = { ok: true; value: unknown } | { ok: false; problem: string };

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Runs before parsing, so that a body of brackets is refused without building millions of arrays. */
function nestsTooDeep(text: string, envelopeLevels: number): boolean {
  let depth = -envelopeLevels;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === QUOTE) inString = !inString;
    else if (inString) at += unit === BACKSLASH ? 1 : 0;
    else if (unit === CLOSE_ARRAY || unit === CLOSE_OBJECT) depth--;
    else if ((unit === OPEN_ARRAY || unit === OPEN_OBJECT) && ++depth > LIMITS.jsonDepth) return true;
  }
  return false;
}

/**
 * Parses JSON from an app or a model. A `problem` completes a sentence such as "The body …".
 * The levels of an envelope around the app's own value do not count towards the limit.
 */
export function parseUntrusted(text: string, envelopeLevels: number = 0): Parsed {
  if (nestsTooDeep(text, envelopeLevels))
    return { ok: false, problem: `is nested more than ${LIMITS.jsonDepth} levels deep` };
  try {
    return { ok: true, value: parseExact(text) };
  } catch (error) {
    return { ok: false, problem: `is not JSON (${(error as SyntaxError).message})` };
  }
}
