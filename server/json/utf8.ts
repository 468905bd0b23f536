import { isUtf8 } from 'node:buffer';

const decoder = new TextDecoder();

/** The text, less any BOM, or undefined if the bytes are not UTF-8: decoding them anyway would change them. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) ? decoder.decode(bytes) : undefined;
}
