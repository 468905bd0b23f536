import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Agent } from 'undici';
import { exchange } from '../../server/apps/exchange';

/** Longer than a whole benchmark, so that no connection closes under a process that is frozen. */
const KEEP_ALIVE_MS = 600_000;
const TIMEOUT_MS = 60_000;

const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export type Headers = Record<string, string>;
export type Handler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => void;

/** Sends JSON through the client with which Fermata calls apps. Anything but a 2xx throws. */
export async function send(origin: string, path: string, body?: string, headers?: Headers): Promise<Buffer> {
  const method = body === undefined ? 'GET' : 'POST';
  const reply = await exchange(agent, {
    method,
    origin,
    path,
    headers: { 'content-type': 'application/json', ...headers },
    body,
    timeoutMs: TIMEOUT_MS,
  });
  if (reply.kind === 'answered' && reply.status < 300) return reply.body;
  const cause =
    reply.kind === 'answered' ? `${reply.status} ${reply.body.toString('utf8', 0, 500)}` : JSON.stringify(reply);
  throw new Error(`${method} ${path.slice(0, 100)} got ${cause}`);
}

export function parseJson(body: Buffer): unknown {
  return JSON.parse(body.toString());
}

export async function serve(handle: Handler, port = 0): Promise<{ url: string; server: Server }> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => handle(request, Buffer.concat(chunks), response));
  });
  await once(server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}
