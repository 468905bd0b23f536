import { createTRPCClient, httpLink } from '@trpc/client';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { AppRouter } from '../../server/trpc/router';

const bearer = (key?: string): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {});

/** A typed tRPC client, such as `api.runs.send.mutate(…)`. */
export function apiClient(url: string, key?: string) {
  return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers: bearer(key) })] });
}
export type Api = ReturnType<typeof apiClient>;

/** Collects a subscription over SSE, as an API client sees it. */
export function subscribe<Value = unknown>(url: string, key: string | undefined, path: string, input: object = {}) {
  const closing = new AbortController();
  const stream = {
    values: [] as Value[],
    lastEventId: undefined as string | undefined,
    errorCode: undefined as string | undefined,
    ended: false,
    close: () => closing.abort(),
  };
  async function read() {
    const address = `${url}/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`;
    const response = await fetch(address, { headers: bearer(key), signal: closing.signal });
    const frames = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { event, id, data } of frames) {
      if (closing.signal.aborted) return;
      if (event === 'serialized-error') stream.errorCode = (JSON.parse(data) as { data: { code: string } }).data.code;
      if (event) continue;
      stream.values.push(JSON.parse(data) as Value);
      stream.lastEventId = id;
    }
  }
  const end = () => void (stream.ended = true);
  read().then(end, end);
  return stream;
}

export type RestOptions = { token?: string; jobId?: string; body?: unknown; method?: string };

/** A request to /v1. A `body` that is a string or bytes is sent as it is. */
export async function rest(url: string, path: string, { token, jobId, body, method = 'POST' }: RestOptions) {
  const response = await fetch(url + path, {
    method,
    headers: { 'content-type': 'application/json', ...bearer(token), ...(jobId && { 'x-sota-job-id': jobId }) },
    body: typeof body === 'string' ? body : body instanceof Uint8Array ? new Uint8Array(body) : JSON.stringify(body),
  });
  const text = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: JSON.parse(text) as Record<string, unknown>,
  };
}
