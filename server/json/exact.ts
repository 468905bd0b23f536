import { RAW_MARK, type RawItems, RawNumber } from './raw';

// Up to 15 digits survive a double, unless an exponent takes them out of its range.
const AT_RISK = String.raw`-?(?:[\d.]{16}|[\d.]{1,15}[eE])`;
const TEXT_AT_RISK = new RegExp(String.raw`(?:^|[\s:,[])${AT_RISK}`);
const ESCAPE_QUOTE_OR_NUMBER = new RegExp(String.raw`\\.|"|${AT_RISK}[\d.eE+-]*`, 'g');

export function isRawNumber(value: unknown): value is RawNumber {
  return value instanceof RawNumber;
}

/** The text, with each number that would not come back as written turned into a marked string. */
function markNumbers(text: string): string {
  let marked = '';
  let copiedTo = 0;
  let inString = false;
  for (const { 0: token, index } of text.matchAll(ESCAPE_QUOTE_OR_NUMBER)) {
    if (token === '"') inString = !inString;
    else if (!inString && String(Number(token)) !== token) {
      marked += `${text.slice(copiedTo, index)}"${RAW_MARK}${token}"`;
      copiedTo = index + token.length;
    }
  }
  return marked + text.slice(copiedTo);
}

/**
 * `JSON.parse`, except that a number which would be rounded becomes a `RawNumber`.
 * `runs` are what `parseFolded` has taken out of the text.
 */
export function parseExact(text: string, runs: readonly RawItems[] = []): unknown {
  const marked = TEXT_AT_RISK.test(text) ? markNumbers(text) : text;
  if (marked.length === text.length && runs.length === 0) return JSON.parse(text);
  // Only for its error: marking would pass a malformed number.
  JSON.parse(text);
  return JSON.parse(marked, (_key, value: unknown) => {
    if (typeof value !== 'string' || !value.startsWith(RAW_MARK)) return value;
    const source = value.slice(RAW_MARK.length);
    return source.startsWith('#') ? runs[Number(source.slice(1))] : new RawNumber(source);
  });
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isRawNumber(value);
}
