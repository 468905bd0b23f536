import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { Exchanged } from '../apps/exchange';
import { describeBytes } from '../apps/limits';
import { LIMITS } from '../limits';
import type { Services } from '../services';
import { headersFromApp, headersToApp, isForeignBrowserRequest } from './bridge-headers';
import { judgePath } from './bridge-path';
import { readBody, sendJson } from './io';

type BridgeServices = Pick<Services, 'auth' | 'catalog' | 'tokens' | 'appClient'>;
type Answer = Extract<Exchanged, { kind: 'answered' }>;

const BRIDGE_URL = /^\/api\/apps\/([^/]+)\/fetch(\/[^?#]*)?(\?[^#]*)?$/;
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'];
const TIMEOUT_SECONDS = 30;
const MAX_SIZE = describeBytes(LIMITS.bodyBytes);
const installationIdSchema = z.guid().toLowerCase();

class BridgeError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

function answerOf(reply: Exchanged, appName: string): Answer {
  switch (reply.kind) {
    case 'answered':
      if (reply.status < 300 || reply.status >= 400 || reply.status === 304) return reply;
      throw new BridgeError(
        502,
        'app_redirected',
        `${appName} answered with a redirect, which Fermata does not follow.`,
      );
    case 'too_large':
      throw new BridgeError(502, 'app_reply_too_large', `${appName} answered with more than ${MAX_SIZE}.`);
    case 'timeout':
      throw new BridgeError(
        504,
        'app_timeout',
        `${appName} did not answer within ${TIMEOUT_SECONDS} s. It may still have acted.`,
      );
    case 'unreachable':
      throw new BridgeError(502, 'app_unreachable', `${appName} could not be reached (${reply.cause}).`);
  }
}

async function forward(
  { auth, catalog, tokens, appClient }: BridgeServices,
  request: IncomingMessage,
): Promise<Answer> {
  const { method = '', url = '', headers } = request;
  if (!METHODS.includes(method)) {
    throw new BridgeError(405, 'method_not_allowed', `The bridge does not pass ${method}.`, {
      allow: METHODS.join(', '),
    });
  }
  if (isForeignBrowserRequest(headers)) {
    throw new BridgeError(403, 'fetch_only', 'This address only answers a fetch from Fermata’s own pages.');
  }
  const changesState = method !== 'GET' && method !== 'HEAD';
  const viewer = await auth.authenticate(request, changesState);
  if (!viewer) throw new BridgeError(401, 'unauthorized', 'Sign in, or send an API key as a bearer token.');

  const [, id, path = '/', query = ''] = BRIDGE_URL.exec(url) ?? [];
  if (!id) throw new BridgeError(404, 'not_found', 'The bridge’s address is /api/apps/{installationId}/fetch/{path}.');
  const installationId = installationIdSchema.safeParse(id).data;
  const installation = installationId && (await catalog.installation(installationId));
  if (!installation || !installation.installed)
    throw new BridgeError(404, 'app_not_found', 'This app is not installed.');
  const { baseUrl, corePaths, displayName } = installation.definition;
  if (!baseUrl)
    throw new BridgeError(404, 'app_has_no_service', `${displayName} has no backend: its manifest has no service.`);

  const verdict = judgePath(path, corePaths);
  if (verdict === 'outside') throw new BridgeError(400, 'path_invalid', 'The path must stay under the app’s baseUrl.');
  if (verdict === 'reserved')
    throw new BridgeError(403, 'path_reserved', 'Only Fermata may call an app’s tool and event routes.');

  const body = changesState ? await readBody(request, LIMITS.bodyBytes) : null;
  if (body === undefined) throw new BridgeError(413, 'payload_too_large', `The body must be at most ${MAX_SIZE}.`);
  const { origin } = new URL(baseUrl);
  const authorization = `Bearer ${tokens.invocation(installation.app, viewer.userId, 'app:http')}`;
  const reply = await appClient.exchange({
    method,
    origin,
    path: baseUrl.slice(origin.length) + path + query,
    headers: { ...headersToApp(headers), authorization },
    body: body ?? undefined,
    timeoutMs: TIMEOUT_SECONDS * 1000,
  });
  return answerOf(reply, displayName);
}

/** Answers `/api/apps/{installationId}/fetch/{path}`: how a card or an app's own UI reaches its backend, as the user. */
export async function handleBridge(
  services: BridgeServices,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    const { status, headers, body } = await forward(services, request);
    response.writeHead(status, headersFromApp(headers)).end(body);
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    const { status, code, message, headers } = error;
    sendJson(response, status, { code, message }, headers);
  }
}
