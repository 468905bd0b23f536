/** Controls that print nothing or reorder what follows. Tabs, line feeds and the joiners that scripts need are fine. */
const HIDDEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;

/** An app's text, reading in the order in which it was written. */
export function plainText(text: string): string {
  return text.replace(HIDDEN, '').trim();
}

/** JSON text with those same characters spelled out, so that nothing is left out of it. */
export function escapeHidden(json: string): string {
  return json.replace(HIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** At most `length` UTF-16 units and an ellipsis, never cut inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = new Intl.Segmenter().segment(text.slice(0, length + 2)).containing(length)?.index;
  return `${text.slice(0, cut || length).trimEnd()}…`;
}

export function oneLine(text: string, length: number): string {
  return shorten(plainText(text).replace(/\s+/g, ' '), length);
}

/** Undefined when the app gave no label, or one with nothing to see. */
export function buttonLabel(label = ''): string | undefined {
  return oneLine(label, 60) || undefined;
}
