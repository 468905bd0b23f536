import { getWSConnectionHandler } from '@trpc/server/adapters/ws';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import type { Services } from '../services';
import { admit } from './admit';
import { toApiError } from './init';
import { reportTo } from './report';
import { appRouter } from './router';

const MAX_MESSAGE_BYTES = 2 * 1024 * 1024;
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;
const MAX_BACKLOG_MS = 10_000;
const ACCESS_ENDED = 4401;

export type TrpcSockets = {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void>;
  close(): void;
};

/** tRPC sends without waiting for the reader. One that stays behind is dropped, and resumes from its last event. */
class BoundedSocket extends WebSocket {
  #grace: NodeJS.Timeout | undefined;

  override send(data: string): void {
    if (this.bufferedAmount > 8 * MAX_BACKLOG_BYTES) return this.terminate();
    // One large reply is allowed its time to go out, but not an endless queue behind it.
    if (this.bufferedAmount > MAX_BACKLOG_BYTES)
      this.#grace ??= setTimeout(() => this.terminate(), MAX_BACKLOG_MS).unref();
    super.send(data, () => {
      if (this.bufferedAmount > MAX_BACKLOG_BYTES) return;
      clearTimeout(this.#grace);
      this.#grace = undefined;
    });
  }
}

function refuse(socket: Duplex, status: number): void {
  // No timeout covers a socket that has left HTTP, so a client that kept its side open would hold it for good.
  socket.once('finish', () => socket.destroy());
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`);
}

/** The pages' one WebSocket per tab. */
export function createTrpcSockets(services: Services): TrpcSockets {
  const wss = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES, WebSocket: BoundedSocket });
  return {
    async upgrade(request, socket, head) {
      socket.on('error', () => socket.destroy());
      try {
        const viewer = await admit(services, request, true);
        if (!viewer) return refuse(socket, 401);
        wss.handleUpgrade(request, socket, head, (client) => {
          client.once(
            'close',
            services.auth.watchAccess(viewer, () => client.close(ACCESS_ENDED, 'access ended')),
          );
          getWSConnectionHandler({
            wss,
            router: appRouter,
            // A client that ignores the closing handshake must not go on being served.
            createContext: () => ({
              services,
              get viewer() {
                return client.readyState === WebSocket.OPEN ? viewer : undefined;
              },
            }),
            onError: reportTo(services.log),
            keepAlive: { enabled: true, pingMs: 30_000, pongWaitMs: 15_000 },
          })(client, request);
        });
      } catch (error) {
        refuse(socket, getHTTPStatusCodeFromError(toApiError(error)));
      }
    },
    close() {
      for (const client of wss.clients) client.terminate();
    },
  };
}
