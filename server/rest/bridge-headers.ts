import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { ReplyHeaders } from '../apps/exchange';

const TO_APP = ['accept', 'accept-language', 'content-type', 'idempotency-key', 'if-match', 'if-none-match'];
const FROM_APP = ['content-encoding', 'content-language', 'etag', 'last-modified', 'retry-after'];

/** A type that a browser would run if a page loaded it. */
const ACTIVE_TYPE = /html|script/i;

function pick(headers: ReplyHeaders, names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (headers[name] === undefined ? [] : [[name, String(headers[name])]])),
  );
}

export const headersToApp = (headers: IncomingHttpHeaders): Record<string, string> => pick(headers, TO_APP);

/** An app's reply is served from Core's origin, so each of these alone keeps it from acting as a page there. */
export function headersFromApp(headers: ReplyHeaders): OutgoingHttpHeaders {
  const type = String(headers['content-type'] ?? 'application/octet-stream');
  // A file name is kept, for a view that offers a download.
  const fileName = /;.*/.exec(String(headers['content-disposition'] ?? ''))?.[0] ?? '';
  return {
    ...pick(headers, FROM_APP),
    'content-type': ACTIVE_TYPE.test(type) ? 'text/plain; charset=utf-8' : type,
    'content-disposition': `attachment${fileName}`,
    'content-security-policy': "sandbox; default-src 'none'; frame-ancestors 'none'",
    'x-content-type-options': 'nosniff',
    'cross-origin-resource-policy': 'same-origin',
    'cache-control': 'no-store',
  };
}

/** Whether a browser says that this is anything but a `fetch` from Core's own pages: a link, an image, another site. */
export function isForeignBrowserRequest(headers: IncomingHttpHeaders): boolean {
  const { 'sec-fetch-site': site = 'same-origin', 'sec-fetch-dest': destination = 'empty' } = headers;
  return site !== 'same-origin' || destination !== 'empty';
}
