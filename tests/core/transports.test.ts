import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request, type RequestOptions } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { until } from '../support/until';
import { ADMIN_KEY, apiError } from '../support/world';
import { containing, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();
const asAdmin = { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' };
const withInput = (path: string, input: unknown) =>
  `/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`;

/** `fetch` will not send these methods and headers. */
async function send(path: string, options: RequestOptions, body?: string | Buffer) {
  const sent = request(world.url + path, options).end(body);
  const [reply] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: reply.statusCode, text: await text(reply), reusedSocket: sent.reusedSocket };
}

async function queryOverSocket(path: string, input: unknown, headers = {}) {
  const socket = new WebSocket(`${world.url}/api/trpc`, { headers: { ...asAdmin, ...headers } });
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, method: 'query', params: { path, input } }));
  return String((await once(socket, 'message'))[0]);
}

test('a client that offers h2c, as Java’s does by default, is answered in HTTP/1.1', async () => {
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAMAAABk' };
  const call = app.call();
  const chat = await world.parked([call]);

  expect(await send('/.well-known/jwks.json', { agent, headers })).toMatchObject({ status: 200 });
  const completion = await send(
    `/v1/app-operations/${call.operationId}/complete`,
    { agent, method: 'POST', headers: { ...headers, authorization: `Bearer ${(await call.sent()).token}` } },
    '{"status":"completed","result":7}',
  );
  expect(completion).toMatchObject({ status: 200, reusedSocket: true });
  expect(await chat.toolParts()).toMatchObject([{ result: 7 }]);
});

test.each(['elsewhere.example', 'not a host'])(
  'an API key works on every transport with the Host "%s"',
  async (host) => {
    const headers = { ...asAdmin, host };
    expect((await send('/api/trpc/session.me', { headers })).text).toContain('"role":"admin"');
    expect((await send('/api/trpc/session.me?batch=1', { headers })).text).toContain('"role":"admin"');
    expect(await queryOverSocket('session.me', undefined, { host })).toContain('"role":"admin"');
  },
);

test('a refused WebSocket is dropped, even if the client keeps its side open', async () => {
  const socket = connect({ host: '127.0.0.1', port: world.services.config.port, allowHalfOpen: true });
  socket.on('error', () => {});
  socket.write('GET /api/trpc HTTP/1.1\r\nhost: fermata\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n');
  expect(String((await once(socket, 'data'))[0])).toContain('401');
  await until('a write to fail', () => (socket.write('.'), socket.destroyed));
});

test('a long integer keeps its digits in a batch, a streamed batch and a WebSocket', async () => {
  const data = '{"id":12345678901234567890123}';
  const body = `{"_sota":{"deferredToolResult":{"operationId":"long","data":${data}}}}`;
  const { conversationId } = await world.parked([app.call({ answer: () => ({ body }) })]);
  const batch = `${withInput('conversations.get', { 0: { conversationId } })}&batch=1`;

  expect((await send(batch, { headers: asAdmin })).text).toContain(data);
  expect((await send(batch, { headers: { ...asAdmin, 'trpc-accept': 'application/jsonl' } })).text).toContain(data);
  expect(await queryOverSocket('conversations.get', { conversationId })).toContain(data);
});

test.each(['TRACE', 'PUT', 'OPTIONS'])('%s is not a method of the API', async (method) => {
  expect(await send('/api/trpc/session.me', { method, headers: asAdmin })).toMatchObject({ status: 405 });
});

test('a request saved with a BOM works, and one that is not UTF-8 is refused, not garbled', async () => {
  const conversationId = randomUUID();
  const message = JSON.stringify({ conversationId, text: 'café' });
  const post = (body: Buffer) => send('/api/trpc/runs.send', { method: 'POST', headers: asAdmin }, body);

  expect(await post(Buffer.from(message, 'latin1'))).toMatchObject({ status: 400, text: containing('UTF-8') });
  expect(await post(Buffer.from(`\uFEFF${message}`))).toMatchObject({ status: 200 });
  expect((await world.admin.conversations.get.query({ conversationId })).title).toBe('café');
});

test.each(['conversations', 'operations'] as const)('%s.list never fails on a cursor', async (router) => {
  const { list } = world.admin[router];
  const cursorAt = (time: string) => ({ cursor: `${time}_${randomUUID()}` });
  expect((await list.query(cursorAt(`2020-01-01T00:00:00.${'1'.repeat(300)}Z`))).items).toEqual([]);
  await expect(list.query(cursorAt('0000-01-01T00:00:00Z'))).rejects.toMatchObject(apiError('BAD_REQUEST'));
});
