import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

type Answer = (response: ServerResponse, request: IncomingMessage) => unknown;

export type Backend = Awaited<ReturnType<typeof startBackend>>;
type Seen = Pick<IncomingMessage, 'method' | 'url' | 'headers'> & { port?: number; body: Buffer };

/** A bare HTTP server, for replies that no well-behaved app would give. */
export async function startBackend(answer: Answer = (response) => response.end('{}')) {
  const server = createServer((request, response) => {
    const { method, url, headers, socket } = request;
    void buffer(request).then((body) => {
      backend.requests.push({ method, url, headers, port: socket.remotePort, body });
      backend.answer(response, request);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const backend = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as Seen[],
    answer,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return backend;
}
