import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { TooManyFailures } from './auth/errors';
import { isUnavailable } from './db/errors';
import { handleAuth } from './rest/auth';
import { handleBridge } from './rest/bridge';
import { UpgradeOnlyToWebSocket } from './rest/incoming';
import { sendJson } from './rest/io';
import { openApiDocument } from './rest/openapi';
import { sendHealth, sendMetrics } from './rest/status';
import { createAppApi } from './rest/v1';
import type { Services } from './services';
import { handleTrpc } from './trpc/handler';
import { createTrpcSockets } from './trpc/socket';
import { waitFor } from './wait-for';

const TRPC_PATH = '/api/trpc';
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)(:\d+)?$/i;
/** Longer than load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
const LAST_REPLIES_MS = 2500;

/** Serves every path that Fermata does not answer itself. */
export type Pages = {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
};

export type HttpServer = {
  /** From now on the health check fails. */
  drain(): void;
  close(): Promise<void>;
};

function sendFailure({ log }: Services, response: ServerResponse, error: unknown): void {
  if (response.headersSent || response.destroyed) return void response.destroy();
  if (error instanceof TooManyFailures) {
    return sendJson(
      response,
      429,
      { code: 'rate_limited', message: error.message },
      { 'retry-after': String(error.retryAfterSeconds) },
    );
  }
  if (isUnavailable(error)) {
    return sendJson(
      response,
      503,
      { code: 'unavailable', message: 'The database is unavailable.' },
      { 'retry-after': '1' },
    );
  }
  log.error({ err: error }, 'request failed');
  sendJson(response, 500, { code: 'internal_error', message: 'Fermata failed. Its log has the cause.' });
}

export async function listen(services: Services, pages?: Pages): Promise<HttpServer> {
  const { config } = services;
  const publicHost = new URL(config.url).host;
  const appApi = createAppApi(services);
  const sockets = createTrpcSockets(services);
  const open = new Set<ServerResponse>();
  let isDraining = false;

  async function servePage(request: IncomingMessage, response: ServerResponse, target: string): Promise<void> {
    const { host = '' } = request.headers;
    // A session counts only under the configured name, so `localhost` for `127.0.0.1` would look signed out.
    if (host.toLowerCase() !== publicHost && LOOPBACK_HOST.test(host)) {
      return void response.writeHead(307, { location: config.url + (target.startsWith('/') ? target : '/') }).end();
    }
    if (pages) return pages.handle(request, response);
    sendJson(response, 404, { code: 'route_not_found', message: 'There is no such page.' });
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const target = request.url ?? '/';
    const [path = ''] = target.split('?', 1);
    if (path === '/v1/openapi.json') return sendJson(response, 200, openApiDocument(config.url));
    if (path.startsWith('/v1/')) return appApi(request, response, path);
    if (path.startsWith(`${TRPC_PATH}/`)) {
      const call = { path: path.slice(TRPC_PATH.length + 1), query: new URLSearchParams(target.slice(path.length)) };
      return handleTrpc(services, request, response, call);
    }
    if (path.startsWith('/api/auth/')) return handleAuth(services, request, response);
    if (path.startsWith('/api/apps/')) return handleBridge(services, request, response);
    if (path === '/.well-known/jwks.json')
      return sendJson(response, 200, services.tokens.jwks, { 'cache-control': 'max-age=300' });
    if (path === '/healthz') return sendHealth(services, response, isDraining);
    if (path === '/metrics') return sendMetrics(services, request, response);
    return servePage(request, response, target);
  }

  const options = { keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage: UpgradeOnlyToWebSocket };
  const server = createServer(options, (request, response) => {
    open.add(response.once('close', () => open.delete(response)));
    route(request, response).catch((error: unknown) => sendFailure(services, response, error));
  });
  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    if (request.url?.split('?', 1)[0] === TRPC_PATH) void sockets.upgrade(request, socket, head);
    else if (pages?.upgrade) pages.upgrade(request, socket, head);
    else socket.destroy();
  });
  await once(server.listen({ port: config.port, host: config.host, backlog: 4096 }), 'listening');

  return {
    drain: () => void (isDraining = true),
    async close() {
      server.close();
      sockets.close();
      // Streams never end by themselves, and their clients reconnect. Replies that are under way get a moment.
      for (const response of open) if (response.getHeader('content-type') === 'text/event-stream') response.destroy();
      await waitFor(() => open.size === 0, LAST_REPLIES_MS);
      server.closeAllConnections();
    },
  };
}
