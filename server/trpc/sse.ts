import { isTrackedEnvelope } from '@trpc/server';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';

const PING_MS = 10_000;
/** Longer than a ping, so only a stream that is not being read goes quiet. It resumes by its last id. */
const STALLED_MS = 15_000;
const CLIENT_OPTIONS = JSON.stringify({ reconnectAfterInactivityMs: 25_000 });

const HEADERS = new Map([
  ['content-type', 'text/event-stream'],
  ['cache-control', 'no-store, no-transform'],
  ['x-accel-buffering', 'no'],
]);

function named(event: string, data = ''): string {
  return `event: ${event}\ndata: ${data}\n\n`;
}

function unnamed(value: unknown): string {
  if (!isTrackedEnvelope(value)) return `data: ${JSON.stringify(value)}\n\n`;
  return `data: ${JSON.stringify(value[1])}\nid: ${value[0]}\n\n`;
}

/** A reconnecting client names its last event beside its original input, and tRPC hands it on as part of that. */
export function withLastEventId(input: unknown, { headers }: IncomingMessage, query: URLSearchParams): unknown {
  const lastEventId = headers['last-event-id'] ?? query.get('lastEventId') ?? query.get('Last-Event-Id');
  return lastEventId && typeof (input ?? {}) === 'object' ? { ...(input as object | undefined), lastEventId } : input;
}

/**
 * Sends a subscription in tRPC's SSE format. Its own adapter passes each line through four web streams, which is most
 * of the cost of telling thousands of subscribers. The next value is not asked for until the last has been taken.
 */
export async function sendEvents(
  response: ServerResponse,
  subscribe: (signal: AbortSignal) => Promise<AsyncIterable<unknown>>,
  describe: (error: unknown) => object,
): Promise<void> {
  const closed = new AbortController();
  const { signal } = closed;
  response.once('close', () => closed.abort()).setTimeout(STALLED_MS);
  response.setHeaders(HEADERS).write(named('connected', CLIENT_OPTIONS));
  const pinging = setInterval(() => response.writableNeedDrain || response.write(named('ping')), PING_MS);
  try {
    for await (const value of await subscribe(signal)) {
      if (!response.write(unnamed(value))) await once(response, 'drain', { signal });
    }
    response.end(named('return'));
  } catch (error) {
    if (!signal.aborted) response.end(named('serialized-error', JSON.stringify(describe(error))));
  } finally {
    clearInterval(pinging);
  }
}
