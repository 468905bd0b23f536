import { bridgeUrl } from './bridge-url';
import type { FetchReply, FetchRequest } from './protocol';

/** A frame must not speak for the user to Fermata itself, as `authorization` or `x-forwarded-for` would. */
const CONTENT_HEADER = /^(accept|content-type|idempotency-key|if-)/i;

/** Makes a frame's request, to its own installation's bridge and nowhere else. */
export async function relayFetch(
  installationId: string,
  { path, method, headers, body }: FetchRequest,
  signal: AbortSignal,
): Promise<FetchReply> {
  const response = await fetch(bridgeUrl(installationId, path), {
    method,
    headers: headers.filter(([name]) => CONTENT_HEADER.test(name)),
    body,
    signal,
    redirect: 'error',
  });
  return {
    status: response.status,
    statusText: response.statusText,
    headers: [...response.headers],
    body: await response.arrayBuffer(),
  };
}
