import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Services } from '../services';
import { sendJson } from './io';

/** 200 while the node can serve. A draining node still serves, but asks its load balancer to look elsewhere. */
export async function sendHealth({ db }: Services, response: ServerResponse, isDraining: boolean): Promise<void> {
  if (isDraining) {
    return sendJson(
      response,
      503,
      { code: 'unavailable', message: 'This node is shutting down.' },
      { 'retry-after': '1' },
    );
  }
  await db.pool.query('SELECT');
  sendJson(response, 200, { status: 'ok' });
}

export async function sendMetrics(
  { auth, metrics }: Services,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const viewer = await auth.authenticate(request, false);
  if (viewer?.role !== 'admin') {
    const refusal = {
      code: viewer ? 'forbidden' : 'unauthorized',
      message: "Send an admin's API key as a bearer token.",
    };
    return sendJson(response, viewer ? 403 : 401, refusal);
  }
  const text = await metrics.registry.metrics();
  response.writeHead(200, { 'content-type': metrics.registry.contentType, 'cache-control': 'no-store' }).end(text);
}
