import { z } from 'zod';
import { oneLine } from './plain-text';

const TITLE_LENGTH = 120;
/** Where apps tend to say what they are waiting for, best first. Every built-in card has a `title`. */
const TITLE_KEYS = ['title', 'message', 'question', 'prompt', 'label', 'summary', 'description'];

const wordsSchema = z.string().refine((text) => oneLine(text, TITLE_LENGTH) !== '');

/** The top-level fields of `data`, if it is an object. Read directly, since a copy would lose a `__proto__` key. */
export function fieldsOf(data: unknown): [string, unknown][] {
  return typeof data === 'object' && data !== null && !Array.isArray(data) ? Object.entries(data) : [];
}

/** The words in `data` that say what is awaited, and the field that holds them. */
export function headingOf(data: unknown): { key?: string; text: string } | undefined {
  const fields = new Map(fieldsOf(data));
  for (const key of [undefined, ...TITLE_KEYS]) {
    const words = wordsSchema.safeParse(key === undefined ? data : fields.get(key));
    if (words.success) return { key, text: words.data };
  }
  return undefined;
}

/** One line on what an operation waits for, whatever its `data`. Undefined when `data` does not say. */
export function awaitedTitle(data: unknown): string | undefined {
  const heading = headingOf(data);
  return heading && oneLine(heading.text, TITLE_LENGTH);
}
