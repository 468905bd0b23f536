/** How much stored text one page shows. Formatting page by page keeps 8 MiB as quick to open as 8 KiB. */
export const PAGE_LENGTH = 8000;

export type JsonToken = { kind: 'key' | 'string' | 'literal' | 'punctuation'; text: string };

type Place = { depth: number; inString: boolean; escaped: boolean };

// Indenting further would only push the text out of sight.
const MAX_INDENT = 24;

const isSpace = (char: string): boolean => char === ' ' || char === '\n' || char === '\r' || char === '\t';
const opens = (char: string | undefined): boolean => char === '{' || char === '[';
const closes = (char: string | undefined): boolean => char === '}' || char === ']';

function advance(place: Place, char: string): void {
  if (place.escaped) place.escaped = false;
  else if (char === '"') place.inString = !place.inString;
  else if (place.inString) place.escaped = char === '\\';
  else if (opens(char)) place.depth++;
  else if (closes(char)) place.depth--;
}

function pageStart(text: string, page: number): number {
  const at = Math.min(text.length, page * PAGE_LENGTH);
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}

export const pageCount = (text: string): number => Math.max(1, Math.ceil(text.length / PAGE_LENGTH));

export const rawPage = (text: string, page: number): string =>
  text.slice(pageStart(text, page), pageStart(text, page + 1));

/**
 * Indents one page of JSON text. Only the space between tokens changes, so every digit, escape and repeated key stays
 * as it was stored, and text that is cut short is fine.
 */
export function formatPage(text: string, page: number): JsonToken[] {
  const place: Place = { depth: 0, inString: false, escaped: false };
  for (let at = 0, start = pageStart(text, page); at < start; at++) advance(place, text.charAt(at));

  const tokens: JsonToken[] = [];
  const add = (kind: JsonToken['kind'], more: string): void => {
    const last = tokens.at(-1);
    if (last?.kind === kind) last.text += more;
    else tokens.push({ kind, text: more });
  };
  let previous: string | undefined;
  for (const char of rawPage(text, page)) {
    const quoted = place.inString || char === '"';
    if (!quoted && isSpace(char)) continue;
    const closing = !quoted && closes(char);
    if (closing ? !opens(previous) : opens(previous) || previous === ',') {
      const depth = Math.max(0, place.depth - (closing ? 1 : 0));
      add('punctuation', `\n${'  '.repeat(Math.min(depth, MAX_INDENT))}`);
    }
    const last = tokens.at(-1);
    if (quoted) add('string', char);
    else if (char === ':') {
      if (last?.kind === 'string') last.kind = 'key';
      add('punctuation', ': ');
    } else add(closing || opens(char) || char === ',' ? 'punctuation' : 'literal', char);
    previous = quoted ? undefined : char;
    advance(place, char);
  }
  return tokens;
}
