import { createWSClient, type TRPCWebSocketClient } from '@trpc/client';
import { retryDelayMs } from './errors';
import { parseKeepingDigits } from './exact-json';

const PING_AFTER_SILENCE_MS = 5000;
const PONG_TIMEOUT_MS = 4000;
const OPEN_TIMEOUT_MS = 8000;

/**
 * A browser reports `close` only after the closing handshake, which on a stalled connection takes it many seconds to
 * give up on, and it waits minutes for a stalled opening one. tRPC reconnects on those reports, so this one is prompt.
 */
function promptSocket(): typeof WebSocket {
  return class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      setTimeout(() => this.readyState === WebSocket.CONNECTING && super.close(), OPEN_TIMEOUT_MS);
      let reported = false;
      this.addEventListener('close', (event) => {
        if (reported) event.stopImmediatePropagation();
        reported = true;
      });
    }

    override close(code?: number, reason?: string): void {
      const wasOpen = this.readyState === WebSocket.OPEN;
      super.close(code, reason);
      if (wasOpen) queueMicrotask(() => this.dispatchEvent(new CloseEvent('close', { code: 1006 })));
    }
  };
}

/** The tab's one WebSocket. It opens with the first subscription, so a signed-out page never tries. */
export function createSocket(): TRPCWebSocketClient {
  return createWSClient({
    url: () => `${location.origin.replace(/^http/, 'ws')}/api/trpc`,
    // While the server renders a page there is no WebSocket to extend, and nothing subscribes.
    WebSocket: typeof window === 'undefined' ? ({} as typeof WebSocket) : promptSocket(),
    lazy: { enabled: true, closeMs: 30_000 },
    keepAlive: { enabled: true, intervalMs: PING_AFTER_SILENCE_MS, pongTimeoutMs: PONG_TIMEOUT_MS },
    retryDelayMs,
    experimental_encoder: {
      encode: (message) => JSON.stringify(message),
      decode: (text) => parseKeepingDigits(text as string),
    },
  });
}
