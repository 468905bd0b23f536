export type Punctuation = '[' | ']' | '{' | '}' | ',';

/** Visits the brackets and commas outside strings, until `visit` returns true. Says whether it did. It builds nothing. */
export function scanStructure(text: string, visit: (mark: Punctuation, at: number) => boolean | undefined): boolean {
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const unit = text[at];
    if (unit === '"') inString = !inString;
    else if (inString) at += unit === '\\' ? 1 : 0;
    else if ((unit === ',' || unit === '[' || unit === ']' || unit === '{' || unit === '}') && visit(unit, at))
      return true;
  }
  return false;
}
