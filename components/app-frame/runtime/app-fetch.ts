import type { FetchReply } from '../protocol';
import type { PageLink } from './page-link';

type AppFetch = (path: string | URL, init?: RequestInit) => Promise<Response>;

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** `fetch`, carried out by the page against this app's backend. */
export function createAppFetch(page: PageLink): AppFetch {
  let lastId = 0;

  return async (path, init) => {
    // A Request turns any kind of body into bytes and sets its content type. Its URL is never used.
    const request = new Request('https://app.invalid/', init);
    const signal = init?.signal;
    const body = init?.body ? await request.arrayBuffer() : null;
    signal?.throwIfAborted();

    const id = ++lastId;
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        stop();
        page.send({ type: 'abort', id });
        reject(signal?.reason as Error);
      };
      const stop = page.listen((message) => {
        if (message.type === 'update' || message.id !== id) return;
        stop();
        signal?.removeEventListener('abort', abort);
        if (message.type === 'fetched') resolve(toResponse(message.reply));
        else reject(new TypeError(message.message));
      });
      signal?.addEventListener('abort', abort, { once: true });
      page.send({
        type: 'fetch',
        id,
        request: { path: String(path), method: request.method, headers: [...request.headers], body },
      });
    });
  };
}

function toResponse({ body, ...head }: FetchReply): Response {
  return new Response(STATUSES_WITHOUT_BODY.includes(head.status) ? null : body, head);
}
