import { createLocalJWKSet, type JSONWebKeySet, jwtVerify } from 'jose';
import { describe, expect, it } from 'vitest';
import { freePort } from '../../server/free-port';
import { type Answer, defer } from '../support/mock-app';
import { resultsIn } from '../support/mock-model';
import { gate } from '../support/until';
import { completed } from '../support/world';
import { containing, refusal, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();

async function answeredWith(answer: Answer) {
  const chat = await world.chat([[app.call({ answer: () => answer })]]);
  await chat.reach('completed');
  return { part: (await chat.toolParts())[0], told: resultsIn(chat.requests[1])[0] };
}

describe('calling a tool', () => {
  it('sends the input and its context, with a token that the JWKS verifies', async () => {
    const staged = await world.install({ environment: 'staging' });
    const call = staged.call();
    const { conversationId, runId, toolParts } = await world.parked([call], { environment: 'staging' });
    const { headers, raw } = await call.sent();
    expect(JSON.parse(raw)).toEqual({
      body: { input: JSON.parse(call.arguments) as unknown },
      context: { conversationId, runId, toolCallId: (await toolParts())[0]?.toolCallId, toolName: 'work' },
    });

    const jwks = (await (await fetch(`${world.url}/.well-known/jwks.json`)).json()) as JSONWebKeySet;
    expect(Object.keys(jwks.keys[0]!)).not.toContain('d');
    const expected = {
      issuer: 'sota/invocation-token',
      audience: staged.appId,
      typ: 'sota-invocation+jwt',
      algorithms: ['EdDSA'],
    };
    const { payload } = await jwtVerify(
      headers.authorization!.slice('Bearer '.length),
      createLocalJWKSet(jwks),
      expected,
    );
    const { userId, organizationId, workspaceId } = await world.admin.session.me.query();
    expect(payload).toMatchObject({
      sub: userId,
      iid: staged.installationId,
      oid: organizationId,
      wid: workspaceId,
      env: 'staging',
      scp: ['tool:work'],
    });
    expect(payload.exp! - payload.iat!).toBe(60);
  });

  it('sends no delegated token to an app without grants', async () => {
    const call = (await world.install({ grants: [] })).call({ answer: () => ({ body: 1 }) });
    await world.chat([[call]]);
    expect((await call.sent()).headers).not.toHaveProperty('x-sota-core-token');
  });

  it("sends a step's calls concurrently", async () => {
    const both = gate();
    const calls = [0, 1].map(() => app.call({ answer: () => both.passed.then(() => ({ body: 1 })) }));
    const chat = await world.chat([calls]);
    await Promise.all(calls.map((call) => call.sent()));
    expect(await chat.toolParts()).toMatchObject([{ state: 'input-available' }, { state: 'input-available' }]);
    both.open();
    await chat.reach('completed');
  });

  it("offers only the conversation's own environment", async () => {
    const call = (await world.install({ environment: 'development' })).call();
    const chat = await world.chat([[call]]);
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ appId: null, error: { code: 'unknown_tool' } }]);
    expect(call.invocations).toEqual([]);
  });

  it.each([
    ['{"key":7}', 'key'],
    ['{"key":', 'not JSON'],
    ['[1]', 'object'],
    ['', 'key'],
    [`{"key":"k","deep":${'['.repeat(128)}${']'.repeat(128)}}`, '128 levels'],
  ])('keeps the arguments %.20s from the app', async (text, cause) => {
    const call = app.call({ arguments: () => text });
    const chat = await world.chat([[call]]);
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ error: { code: 'invalid_input', message: containing(cause) } }]);
  });
});

describe("an app's answer", () => {
  it.each<[Answer, object]>([
    [
      { status: 422, body: { code: 'NO_BUDGET', message: 'Over budget' } },
      { code: 'NO_BUDGET', message: 'Over budget' },
    ],
    [
      { status: 404, body: '<html>' },
      { code: 'tool_failed', message: containing('404') },
    ],
    [
      { status: 400, body: { code: 7, message: 'Odd' } },
      { code: 'tool_failed', message: 'Odd' },
    ],
    [
      { status: 500, body: { code: 'SECRET' } },
      { code: 'tool_failed', message: containing('500') },
    ],
    [
      { status: 307, headers: { location: '/health' }, body: '' },
      { code: 'tool_failed', message: containing('redirect') },
    ],
    [{ body: 'OK\0' }, { code: 'tool_failed', message: containing('not JSON') }],
    [{ body: Buffer.from('"\xe9"', 'latin1') }, { code: 'tool_failed', message: containing('UTF-8') }],
    [{ body: { _sota: { deferredToolResult: 'later' } } }, { code: 'deferral_invalid' }],
    [
      defer({ operationId: 'x', expiresInSeconds: -1 }),
      { code: 'deferral_invalid', message: containing('expiresInSeconds') },
    ],
  ])('fails the call when it is %j', async (answer, error) => {
    const { part, told } = await answeredWith(answer);
    expect(part).toMatchObject({ state: 'output-error', error });
    expect(JSON.parse(told!)).toEqual({ error: part?.error });
  });

  it.each<[object, unknown]>([
    [{}, { a: 1, b: 2 }],
    [{ deferredToolResult: null }, { a: 1, b: 2 }],
    [{ modelProjection: { omitKeys: ['b'] } }, { a: 1 }],
    [{ modelOutput: 'short', modelProjection: { omitKeys: ['b'] } }, 'short'],
    [{ modelOutput: null }, null],
  ])('with _sota %j is projected for the model, and shown without it', async (_sota, expected) => {
    const { part, told } = await answeredWith({ body: { a: 1, b: 2, _sota } });
    expect([part?.result, JSON.parse(told!)]).toEqual([{ a: 1, b: 2 }, expected]);
  });

  it('is projected when it is deferred, or late, too', async () => {
    const [onTime, late] = [app.call(), app.call()];
    const chat = await world.parked([onTime, late]);
    const result = { shown: 'uiOnly', _sota: { modelOutput: 'brief' } };
    await onTime.complete(completed(result));
    await chat.stop();
    await late.complete(completed(result));
    await chat.send('And?');
    await chat.reach('completed');
    expect(resultsIn(chat.requests[1]).map((text) => JSON.parse(text) as unknown)).toMatchObject([
      'brief',
      { lateOutcome: completed('brief') },
    ]);
    expect(JSON.stringify(chat.requests)).not.toContain('uiOnly');
    expect(JSON.stringify(await chat.toolParts())).not.toContain('_sota');
  });

  it('is not blocked by its outputSchema', async () => {
    const strict = await world.install({ tool: { outputSchema: { type: 'string' } } });
    const chat = await world.chat([[strict.call({ answer: () => ({ body: 1 }) })]]);
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ result: 1 }]);
  });
});

describe('an app that does not answer', () => {
  it('is unreachable', async () => {
    const gone = await world.install({ baseUrl: `http://127.0.0.1:${await freePort()}` });
    const chat = await world.chat([[gone.call()]]);
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ error: { code: 'tool_unreachable' } }]);
  });

  it('times out, is told so, and is not kept retrying', async () => {
    const call = (await world.install({ tool: { timeoutMs: 300 } })).call({ answer: () => new Promise(() => {}) });
    const chat = await world.chat([[call]]);
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ error: { code: 'tool_timeout' } }]);
    expect(await world.notice(call)).toMatchObject({ reason: 'timeout' });
    expect(await call.complete(completed())).toMatchObject(refusal(409, 'operation_cancelled'));
  });

  it('fails the run with failure_mode abort, once the step has settled', async () => {
    const vital = await world.install({ tool: { failure_mode: 'abort' } });
    const sibling = app.call();
    const chat = await world.parked([vital.call({ answer: () => ({ status: 503, body: '' }) }), sibling]);
    expect((await sibling.complete(completed('kept'))).status).toBe(200);
    expect((await chat.reach('failed')).run.error).toMatchObject({ code: 'tool_failed', message: containing('503') });
    expect(chat.requests).toHaveLength(1);
  });

  it('does not abort the run for a 4xx', async () => {
    const vital = await world.install({ tool: { failure_mode: 'abort' } });
    const chat = await world.chat([[vital.call({ answer: () => ({ status: 400, body: {} }) })]]);
    expect((await chat.reach('completed')).run.error).toBeUndefined();
  });
});
