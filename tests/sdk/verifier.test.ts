import { createApp, createVerifier } from 'fermata-sdk';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, test, vi } from 'vitest';
import { serveFetch } from './serve';

const { privateKey, publicKey } = await generateKeyPair('EdDSA');
const jwks = { keys: [{ ...(await exportJWK(publicKey)), kid: 'key' }] };
const now = () => Math.floor(Date.now() / 1000);
const context = { conversationId: 'conversation', runId: 'run', toolCallId: 'call', toolName: 'ask' };

type Changes = { claims?: object; header?: object; key?: CryptoKey; body?: string };

async function invocation({ claims, header, key = privateKey, body }: Changes = {}) {
  const usual = {
    iss: 'sota/invocation-token',
    aud: 'app',
    sub: 'user',
    iid: 'i',
    oid: 'o',
    wid: 'w',
    scp: ['tool:ask'],
  };
  const token = await new SignJWT({ ...usual, exp: now() + 60, ...claims })
    .setProtectedHeader({ alg: 'EdDSA', typ: 'sota-invocation+jwt', kid: 'key', ...header })
    .sign(key);
  return new Request('http://127.0.0.1/tools/ask', {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: body ?? JSON.stringify({ body: { input: { n: 1 } }, context }),
  });
}

async function appAnswering(handler: () => unknown, keys = () => Response.json(jwks)) {
  const app = createApp({ appId: 'app', coreUrl: await serveFetch(keys), store: new Map() });
  app.tool('ask', handler);
  return app;
}

test('a sound invocation gives the call and its caller', async () => {
  const verifier = createVerifier({ appId: 'app', coreUrl: await serveFetch(() => Response.json(jwks)) });
  const call = await verifier.toolCall(await invocation(), 'ask');
  expect(call).toMatchObject({ ...context, input: { n: 1 }, caller: { userId: 'user', installationId: 'i' } });
  expect(() => call.handle()).toThrow('must grant core.app-operations.complete');
});

test.each<[string, Changes, number]>([
  ['another issuer', { claims: { iss: 'someone' } }, 401],
  ['another app', { claims: { aud: 'other' } }, 401],
  ['another type', { header: { typ: 'JWT' } }, 401],
  ['an expiry in the past', { claims: { exp: now() - 10 } }, 401],
  ['no expiry', { claims: { exp: undefined } }, 401],
  ['no user', { claims: { sub: undefined } }, 401],
  ['an unknown key', { header: { kid: 'other' } }, 401],
  ["another key's signature", { key: (await generateKeyPair('EdDSA')).privateKey }, 401],
  ["another tool's scope", { claims: { scp: ['tool:ask-more'] } }, 403],
  ["a button's scope", { claims: { scp: ['app:http'] } }, 403],
  ['a body that is not JSON', { body: '{' }, 400],
  ['a body with no context', { body: '{"body":{"input":1}}' }, 400],
])('an invocation with %s never reaches the handler', async (_, changes, status) => {
  const handler = vi.fn();
  const response = await (await appAnswering(handler)).fetch(await invocation(changes));
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({ code: expect.any(String), message: expect.any(String) });
  expect(handler).not.toHaveBeenCalled();
});

test.each(['', 'Bearer', 'Bearer a.b.c', 'Basic abc'])('the authorization %j gets a 401', async (authorization) => {
  const request = new Request('http://127.0.0.1/tools/ask', { method: 'POST', headers: { authorization } });
  expect((await (await appAnswering(vi.fn())).fetch(request)).status).toBe(401);
});

test("keys that cannot be read are an outage, not the caller's fault", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const app = await appAnswering(vi.fn(), () => new Response('', { status: 502 }));
  expect((await app.fetch(await invocation())).status).toBe(503);
  log.mockRestore();
});

test("a handler's fault is logged, and its text stays in the app", async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const fault = new Error('password=hunter2');
  const response = await (await appAnswering(() => Promise.reject(fault))).fetch(await invocation());
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('hunter2');
  expect(log).toHaveBeenCalledWith(fault);
  log.mockRestore();
});

test.each([false, 0, '', null])('the result %j is answered as it is', async (result) => {
  expect(await (await (await appAnswering(() => result)).fetch(await invocation())).json()).toBe(result);
});

test('wrong settings are named at once', () => {
  const store = new Map();
  expect(() => createApp({ appId: '', coreUrl: 'http://127.0.0.1', store })).toThrow('appId');
  expect(() => createApp({ appId: 'app', coreUrl: 'localhost:3000', store })).toThrow('coreUrl');
  expect(() => createApp({ appId: 'app', coreUrl: undefined as never, store })).toThrow('coreUrl');
  expect(() => createApp({ appId: 'app', coreUrl: 'http://127.0.0.1', store: undefined as never })).toThrow('store');
});
