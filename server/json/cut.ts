import { StringDecoder } from 'node:string_decoder';

/**
 * Cuts a result for the model to `maxBytes`, ending it with a marker that says so.
 * `wholeBytes` is the original size, when `text` is already only its beginning.
 */
export function cutToBytes(text: string, maxBytes: number, wholeBytes: number = Buffer.byteLength(text)): string {
  if (wholeBytes <= maxBytes && wholeBytes === Buffer.byteLength(text)) return text;
  const marker = `\n[truncated: this result was cut here; it has ${wholeBytes} bytes in all]`;
  const room = Math.max(0, maxBytes - marker.length);
  // The decoder holds back a character that the cut has split.
  return new StringDecoder().write(Buffer.from(text.slice(0, room)).subarray(0, room)) + marker;
}
