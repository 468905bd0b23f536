import { isJsonObject } from '../../json/exact';
import type { Phrases } from './phrases';

const MAX_BLOCK = 2000;
const MAX_CELL = 200;
const MAX_ROWS = 20;

const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

const oneLine = (text: string, length: number): string => shorten(text, length).replace(/\s+/g, ' ').trim();

/** A row of backticks that is longer than any in `text`. */
function fenceFor(text: string, shortest: number): string {
  return '`'.repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

/** An app's or a user's words, which must not act as Markdown. */
export function plain(text: string, length: number = MAX_BLOCK): string {
  return oneLine(text, length).replace(/[\\`*_[\]<>|~&]/g, '\\$&');
}

export function code(text: string): string {
  const line = oneLine(text, MAX_CELL);
  const fence = fenceFor(line, 1);
  return fence === '`' ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}

export function codeBlock(language: string, text: string): string {
  const body = shorten(text, MAX_BLOCK);
  const fence = fenceFor(body, 3);
  return `${fence}${language}\n${body}\n${fence}`;
}

/** A table for a small, flat object, and JSON for anything else. */
export function showValue(value: unknown, phrases: Phrases): string {
  const entries = isJsonObject(value) ? Object.entries(value) : [];
  const isFlat = entries.every(([, item]) => !isJsonObject(item) && !Array.isArray(item));
  if (entries.length === 0 || entries.length > MAX_ROWS || !isFlat) {
    return codeBlock('json', JSON.stringify(value, null, 2));
  }
  const cell = (item: unknown): string =>
    plain(item && typeof item === 'string' ? item : JSON.stringify(item), MAX_CELL);
  const rows = entries.map(([key, item]) => `| ${cell(key)} | ${cell(item)} |`);
  return [`| ${phrases.field} | ${phrases.value} |`, '| --- | --- |', ...rows].join('\n');
}
