import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../server/limits';
import { startWorld, type World } from '../support/world';
import { type Backend, startBackend } from './backend';
import { edited, SAMPLE } from './sample';

let world: World;
let backend: Backend;
let member: Awaited<ReturnType<World['member']>>;
let installationId: string;

type Fields = Record<string, string>;
type Asking = { method?: string; body?: Buffer; id?: string; headers?: Fields; key?: string | null };

/** Unlike `fetch`, this sends the path and the headers exactly as given. */
async function ask(
  path: string,
  { method = 'POST', body, id = installationId, headers, key = member.key }: Asking = {},
) {
  const options = {
    path: `/api/apps/${id}/fetch${path}`,
    method,
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
  };
  const [response] = (await once(request(world.url, options).end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function expectError(reply: ReturnType<typeof ask>, status: number, code: string) {
  const { status: actual, body } = await reply;
  expect([actual, JSON.parse(String(body))]).toEqual([status, { code, message: expect.stringMatching(/\w.*\.$/) }]);
}

const install = async (appId: string, baseUrl: string) =>
  (await world.admin.apps.install.mutate({ ...edited((manifest) => (manifest.appId = appId)), baseUrl }))
    .installationId;

beforeAll(async () => {
  [world, backend] = await Promise.all([startWorld(), startBackend()]);
  member = await world.member();
  ({ installationId } = await world.admin.apps.install.mutate({ ...SAMPLE, baseUrl: `${backend.url}/library` }));
});
beforeEach(() => {
  backend.requests.length = 0;
  backend.answer = (response) => response.end('{}');
});
afterAll(() => Promise.all([world.close(), backend.close()]));

test('carries bytes both ways, as the user, with only the listed headers', async () => {
  const bytes = Buffer.from([0, 255, 254, 13, 10]);
  const unlisted = {
    'set-cookie': 'a=b',
    'access-control-allow-origin': '*',
    refresh: '0',
    'clear-site-data': '"*"',
    link: '<a>',
  };
  backend.answer = (response) =>
    response.writeHead(418, { 'content-type': 'image/png', etag: '"1"', ...unlisted }).end(bytes);
  const headers = {
    'content-type': 'image/png',
    'idempotency-key': 'k',
    cookie: 'a=b',
    'x-sota-core-token': 'x',
    'x-original-url': '/tools/reserve',
  };
  const reply = await ask('/covers?size=a%20b&back=../x', { method: 'PUT', body: bytes, headers });

  expect(reply).toMatchObject({ status: 418, body: bytes, headers: { 'content-type': 'image/png', etag: '"1"' } });
  expect(Object.keys(unlisted).filter((name) => name in reply.headers)).toEqual([]);
  const seen = backend.requests[0]!;
  expect(seen).toMatchObject({ method: 'PUT', url: '/library/covers?size=a%20b&back=../x', body: bytes });
  expect(Object.keys(seen.headers).sort().join()).toBe(
    'authorization,connection,content-length,content-type,host,idempotency-key',
  );
  const { payload } = await jwtVerify(
    seen.headers.authorization!.slice('Bearer '.length),
    createLocalJWKSet(world.services.tokens.jwks),
  );
  expect(payload).toMatchObject({ aud: 'library', iid: installationId, sub: member.userId, scp: ['app:http'] });
});

describe('paths', () => {
  test.each([
    '/',
    '/loans/a%2Fb%3F%25/renew',
    '/tools',
    '/tools/reserved',
    '/tools/reserve/42',
    '/v1..2',
    '/100%',
    '/%E6%9C%AC',
  ])('%s is sent unchanged', async (path) => {
    expect((await ask(path)).status).toBe(200);
    expect(backend.requests[0]!.url).toBe(`/library${path}`);
  });

  test.each([
    '/..',
    '/a/../../other',
    '/%2e%2E/other',
    '/.%2e/other',
    '/..%2Fother',
    '/..\\other',
    '/%252e%252e/other',
    '/..;/other',
    '/.%09./other',
    '/%EF%BC%8E%EF%BC%8E/other',
    '/a/../tools/reserve',
    '//host/tools/reserve',
    '/\\host/a',
  ])('%s could leave the base URL', async (path) => {
    await expectError(ask(path), 400, 'path_invalid');
    expect(backend.requests).toEqual([]);
  });

  test.each([
    '/tools/reserve',
    '/events/ended',
    '/tools/search?a=1',
    '/tools/reserve/',
    '/TOOLS/Reserve',
    '/tools//reserve',
    '/./tools/%2e/reserve',
    '/tools/%72eserve',
    '/tools%2Freserve',
    '/tools/%2572eserve',
    '/tools\\reserve',
    '/tools;a/reserve;b=c',
    '/tools/reserve.json',
    '/tools/reserve%20',
    '/tools/reserve%00x',
    '/tools/reserve%3Fa',
    '/tool%C5%BF/reserve',
  ])('%s is Core’s to call', async (path) => {
    for (const method of ['POST', 'GET']) await expectError(ask(path, { method }), 403, 'path_reserved');
    expect(backend.requests).toEqual([]);
  });

  test('a route that an upgrade adds is refused at once', async () => {
    const id = await install('growing', backend.url);
    expect((await ask('/tools/lend', { id })).status).toBe(200);
    const upgraded = edited((manifest) => {
      manifest.appId = 'growing';
      manifest.contributes.tools[1].route = 'POST /Tools/lend/?v=2';
    });
    await world.admin.apps.install.mutate({ ...upgraded, baseUrl: backend.url });
    await expectError(ask('/tools/lend', { id }), 403, 'path_reserved');
  });
});

describe('credentials', () => {
  test('are needed before anything is said about an app', async () => {
    await expectError(ask('/a', { key: null }), 401, 'unauthorized');
    await expectError(ask('/a', { key: null, id: 'unknown' }), 401, 'unauthorized');
  });

  test('a cookie counts only from Fermata’s own pages', async () => {
    const { inviteUrl } = await world.admin.users.create.mutate({ email: 'reader@example.com', role: 'member' });
    const signedIn = await fetch(`${world.url}/api/auth/link`, {
      method: 'POST',
      headers: { origin: world.url, 'content-type': 'application/json' },
      body: JSON.stringify({ token: inviteUrl.split('#token=')[1] }),
    });
    const cookie = signedIn.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    const withCookie = (method: string, headers: Fields) =>
      ask('/a', { method, key: null, headers: { cookie, ...headers } });

    await expectError(withCookie('POST', {}), 401, 'unauthorized');
    await expectError(withCookie('POST', { origin: backend.url }), 401, 'unauthorized');
    await expectError(withCookie('GET', { host: 'other.example' }), 401, 'unauthorized');
    await expectError(
      withCookie('GET', { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'empty' }),
      403,
      'fetch_only',
    );
    await expectError(
      withCookie('GET', { 'sec-fetch-site': 'same-origin', 'sec-fetch-dest': 'document' }),
      403,
      'fetch_only',
    );
    expect(backend.requests).toEqual([]);

    expect((await withCookie('POST', { origin: world.url })).status).toBe(200);
    expect((await withCookie('GET', {})).status).toBe(200);
    expect(backend.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  });
});

describe('replies', () => {
  test.each(['text/html', 'application/xhtml+xml', 'text/javascript', 'application/json, TEXT/HTML'])(
    '%s cannot become a page',
    async (type) => {
      backend.answer = (response) =>
        response.writeHead(200, { 'content-type': type, 'content-disposition': 'inline' }).end('<p>');
      expect((await ask('/a', { method: 'GET' })).headers).toMatchObject({
        'content-type': 'text/plain; charset=utf-8',
        'content-disposition': 'attachment',
        'content-security-policy': expect.stringMatching(/^sandbox;/),
        'x-content-type-options': 'nosniff',
        'cache-control': 'no-store',
      });
    },
  );

  test('keep their compression, and a file name in raw UTF-8', async () => {
    const disposition = Buffer.from('attachment; filename="hóa đơn.csv"').toString('latin1');
    backend.answer = (response) =>
      response.writeHead(200, { 'content-encoding': 'gzip', 'content-disposition': disposition }).end(gzipSync('a,b'));
    const { headers, body } = await ask('/a');
    expect([headers['content-encoding'], headers['content-disposition'], String(gunzipSync(body))]).toEqual([
      'gzip',
      disposition,
      'a,b',
    ]);
  });

  test.each([
    ['HEAD', 200],
    ['DELETE', 204],
    ['GET', 304],
  ])('%s may have no body, with %i', async (method, status) => {
    backend.answer = (response) => response.writeHead(status).end();
    expect(await ask('/a', { method })).toMatchObject({ status, body: Buffer.alloc(0) });
  });

  test('a redirect is neither followed nor passed on', async () => {
    backend.answer = (response) => response.writeHead(307, { location: '/library/tools/reserve' }).end();
    await expectError(ask('/a'), 502, 'app_redirected');
    expect(backend.requests).toHaveLength(1);
  });
});

describe('limits', () => {
  test('8 MiB passes each way, and one byte more does not', async () => {
    const [fits, over] = [Buffer.alloc(LIMITS.bodyBytes), Buffer.alloc(LIMITS.bodyBytes + 1)];
    await expectError(ask('/a', { body: over }), 413, 'payload_too_large');
    expect(backend.requests).toEqual([]);
    backend.answer = (response) => response.end(fits);
    expect((await ask('/a', { body: fits })).body.length).toBe(fits.length);
    expect(backend.requests[0]!.body.length).toBe(fits.length);
    backend.answer = (response) => response.end(over);
    await expectError(ask('/a'), 502, 'app_reply_too_large');
  });

  test('an app gets 30 s', async () => {
    const { appClient } = world.services;
    const exchange = appClient.exchange.bind(appClient);
    const hurried = vi
      .spyOn(appClient, 'exchange')
      .mockImplementationOnce((outgoing) => exchange({ ...outgoing, timeoutMs: 20 }));
    backend.answer = () => {};
    await expectError(ask('/a'), 504, 'app_timeout');
    expect(hurried.mock.calls[0]![0].timeoutMs).toBe(30_000);
  });
});

test('says why there is nothing to forward to', async () => {
  const gone = await startBackend();
  await gone.close();
  const id = await install('gone', gone.url);
  await expectError(ask('/a', { id }), 502, 'app_unreachable');
  await world.admin.apps.uninstall.mutate({ installationId: id });
  await expectError(ask('/a', { id }), 404, 'app_not_found');
  await expectError(ask('/a', { id: 'library' }), 404, 'app_not_found');
  await expectError(ask('ing'), 404, 'not_found');
  await expectError(ask('/a', { method: 'OPTIONS' }), 405, 'method_not_allowed');
  const bare = await world.admin.apps.install.mutate({ manifest: 'appId: bare\nversion: 1\ncontributes: {}' });
  await expectError(ask('/a', { id: bare.installationId }), 404, 'app_has_no_service');
});
