import { z } from 'zod';
import { oneLine } from './plain-text';

const TITLE_LENGTH = 120;
/** Where apps tend to say what they are waiting for, best first. Every built-in card has a `title`. */
const TITLE_KEYS = ['title', 'message', 'question', 'prompt', 'label', 'summary', 'description'];

/** Text with something in it to see. */
const wordsSchema = z.string().regex(/[^\s\p{Cc}\p{Bidi_Control}]/u);

/** The words in `data` that say what is awaited, and the field that holds them. */
export function headingOf(data: unknown): { key?: string; text: string } | undefined {
  for (const key of [undefined, ...TITLE_KEYS]) {
    const words = wordsSchema.safeParse(
      key === undefined ? data : (data as Record<string, unknown> | null | undefined)?.[key],
    );
    if (words.success) return { key, text: words.data };
  }
  return undefined;
}

/** One line on what an operation waits for, whatever its `data`. Undefined when `data` does not say. */
export function awaitedTitle(data: unknown): string | undefined {
  const heading = headingOf(data);
  return heading && oneLine(heading.text, TITLE_LENGTH);
}
