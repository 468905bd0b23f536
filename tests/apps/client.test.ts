import { once } from 'node:events';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type AppClient, createAppClient, type Invocation } from '../../server/apps/client';
import { LIMITS } from '../../server/limits';
import { Tokens } from '../../server/tokens/tokens';
import { type Backend, startBackend } from './backend';

const tokens = new Tokens('s'.repeat(32), { organizationId: 'org', workspaceId: 'work' });
const app = { installationId: 'install', appId: 'library', environment: 'staging' } as const;
let backend: Backend;
let client: AppClient;

const send = ({ method = 'POST', ...options }: Partial<Invocation> & { method?: string } = {}) =>
  client.send({
    app,
    route: { method, url: `${backend.url}/tools/đặt?v=1` },
    userId: 'ana',
    scope: 'tool:reserve',
    body: '{"n":9007199254740993,"é":1}',
    timeoutMs: 20_000,
    ...options,
  });

beforeEach(async () => {
  backend = await startBackend();
  client = createAppClient(tokens);
});
afterEach(() => Promise.all([client.close(), backend.close()]));

test('sends the body as it is, with the tokens', async () => {
  expect(await send({ delegatedToken: 'delegated' })).toEqual({ kind: 'answered', status: 200, text: '{}' });
  await send();
  const { url, headers, body } = backend.requests[0]!;
  const second = backend.requests[1]!;
  expect([url, body.toString()]).toEqual(['/tools/%C4%91%E1%BA%B7t?v=1', '{"n":9007199254740993,"é":1}']);
  expect([headers['x-sota-core-token'], second.headers['x-sota-core-token']]).toEqual(['delegated', undefined]);
  const { payload } = await jwtVerify(headers.authorization!.slice('Bearer '.length), createLocalJWKSet(tokens.jwks));
  expect(payload).toMatchObject({ aud: 'library', sub: 'ana', scp: ['tool:reserve'] });
});

test('keeps its connections', async () => {
  for (let call = 0; call < 20; call++) await send();
  expect(new Set(backend.requests.map(({ port }) => port)).size).toBeLessThanOrEqual(2);
});

test('follows no redirect', async () => {
  backend.answer = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
  expect(await send()).toMatchObject({ kind: 'answered', status: 307 });
  expect(backend.requests).toHaveLength(1);
});

test.each(['POST', 'GET', 'PUT'])('never sends a %s again when a kept connection breaks', async (method) => {
  await send();
  backend.answer = (response) => response.destroy();
  expect(await send({ method })).toEqual({ kind: 'unreachable', cause: 'the connection closed early' });
  backend.answer = (response) => response.end();
  await send();
  expect(backend.requests).toHaveLength(3);
});

test('a reply that is cut short is no answer', async () => {
  backend.answer = (response) =>
    response.writeHead(200, { 'content-length': 10 }).write('12', () => response.destroy());
  expect((await send()).kind).toBe('unreachable');
});

test('the timeout covers a body that drips, and hangs up', async () => {
  let hungUp: Promise<void> | undefined;
  backend.answer = (response) => {
    const drip = setInterval(() => response.write(' '), 10);
    hungUp = once(response, 'close').then(() => clearInterval(drip));
  };
  expect(await send({ timeoutMs: 500 })).toEqual({ kind: 'timeout' });
  await hungUp;
});

test('takes 8 MiB, and refuses more without waiting for the end', async () => {
  backend.answer = (response) => response.end(Buffer.alloc(LIMITS.bodyBytes, 'a'));
  expect(await send()).toHaveProperty('text.length', LIMITS.bodyBytes);
  backend.answer = (response) => response.write(Buffer.alloc(LIMITS.bodyBytes + 1));
  expect(await send()).toEqual({ kind: 'too_large' });
  backend.answer = (response) => response.writeHead(200, { 'content-length': LIMITS.bodyBytes + 1 }).flushHeaders();
  expect(await send()).toEqual({ kind: 'too_large' });
});

test('decodes UTF-8 across chunks, less a BOM, and withholds anything else', async () => {
  const bytes = Buffer.from('\uFEFF"日本"');
  backend.answer = (response) => response.write(bytes.subarray(0, 5), () => response.end(bytes.subarray(5)));
  expect(await send()).toHaveProperty('text', '"日本"');
  backend.answer = (response) => response.end(Buffer.from('"é"', 'latin1'));
  expect(await send()).toEqual({ kind: 'answered', status: 200, text: '', notUtf8: true });
});

test('never throws: not for a closed port, a bad header, or after its own close', async () => {
  expect((await send({ delegatedToken: 'a\nb' })).kind).toBe('unreachable');
  await backend.close();
  expect(await send()).toEqual({ kind: 'unreachable', cause: 'ECONNREFUSED' });
  await client.close();
  expect((await send()).kind).toBe('unreachable');
});
