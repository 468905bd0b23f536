import { randomUUID } from 'node:crypto';

/** Marks a string that stands in for raw text. It is random, so no outside text can pass for one. */
export const RAW_MARK: string = randomUUID();

const MARKED = new RegExp(`"${RAW_MARK}(\\d+)"`, 'g');
/** The raw texts that the calls of `JSON.stringify` now under way have met. */
const met: string[] = [];

/** JSON text that `JSON.stringify` writes as it is. */
abstract class Raw {
  constructor(readonly rawJSON: string) {}

  toJSON(): string {
    return `${RAW_MARK}${met.push(this.rawJSON) - 1}`;
  }
}

/** A number that a double would round. */
export class RawNumber extends Raw {}

/** One item of an array that stands for several, with commas between them. */
export class RawItems extends Raw {}

// It has to be the global function that knows of raw text, since that is what tRPC and the providers call.
// `JSON.rawJSON` would not do: Node 20 lacks it, and it takes only a single primitive.
const stringify = JSON.stringify;
JSON.stringify = ((...args: Parameters<typeof stringify>): string => {
  const before = met.length;
  try {
    const text = stringify(...args);
    return met.length === before ? text : text.replace(MARKED, (_marked, index: string) => met[Number(index)] ?? '');
  } finally {
    if (met.length > before) met.length = before;
  }
}) as typeof stringify;
