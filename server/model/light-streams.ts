// The web streams that the build gives to the AI SDK in place of Node's: see scripts/light-streams.ts.
import { TransformStream } from 'web-streams-polyfill';

export { ReadableStream, TransformStream } from 'web-streams-polyfill';

/** Streams of two implementations cannot be piped together, and the library has no decoder of its own. */
export class TextDecoderStream extends TransformStream<Uint8Array, string> {
  constructor() {
    const decoder = new TextDecoder();
    super({
      transform: (bytes, controller) => controller.enqueue(decoder.decode(bytes, { stream: true })),
      flush: (controller) => controller.enqueue(decoder.decode()),
    });
  }
}
