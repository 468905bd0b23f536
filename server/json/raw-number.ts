import { randomUUID } from 'node:crypto';

/** A number that a double would round. `JSON.stringify` writes it with its original digits. */
export type RawNumber = { readonly rawJSON: string };

type RawJson = { rawJSON(source: string): RawNumber; isRawJSON(value: unknown): value is RawNumber };

/** Marks a string that stands in for a number. It is random, so no outside text can pass for one. */
export const NUMBER_MARK: string = randomUUID();

/**
 * `JSON.rawJSON` for Node 20. It has to be the global `JSON.stringify` that knows of it, since that is what tRPC and the
 * providers call. V8's own version there, behind a flag, garbles any output that also has a character past Latin-1.
 */
function polyfill(): RawJson {
  const marked = new RegExp(`"${NUMBER_MARK}([^"]+)"`, 'g');
  const stringify = JSON.stringify;
  let written = 0;

  class Raw implements RawNumber {
    constructor(readonly rawJSON: string) {}

    toJSON(): string {
      written++;
      return NUMBER_MARK + this.rawJSON;
    }
  }

  JSON.stringify = ((...args: Parameters<typeof stringify>): string => {
    const before = written;
    const text = stringify(...args);
    return written === before ? text : text.replace(marked, '$1');
  }) as typeof stringify;

  return { rawJSON: (source) => new Raw(source), isRawJSON: (value) => value instanceof Raw };
}

export const rawJson: RawJson = 'rawJSON' in JSON ? (JSON as unknown as RawJson) : polyfill();
