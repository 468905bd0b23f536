import { describe, expect, it, vi } from 'vitest';
import { rest } from '../support/clients';
import { query } from '../support/database';
import { defer } from '../support/mock-app';
import { resultsIn } from '../support/mock-model';
import { gate, until } from '../support/until';
import { COMPLETE_GRANT, completed, JOB_GRANT, type TestCall } from '../support/world';
import { containing, refusal, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();

/** Ages a call's delegated token, in place of waiting for it. */
async function ageToken(call: TestCall, by = '2 minutes') {
  const sql = 'UPDATE tool_calls SET delegated_until = delegated_until - $2::interval WHERE id = $1';
  await query(world.settings.DATABASE_URL, sql, [(await call.sent()).context.toolCallId, by]);
}

describe('completing twice', () => {
  it.each([
    [
      '{"status":"completed","result":{"a":1,"b":[1.0]}}',
      '{ "result": {"b":[1], "a":10e-1}, "status":"completed" }',
      200,
    ],
    ['{"status":"completed"}', '{"status":"completed","result":null}', 200],
    ['{"status":"completed","result":"é"}', '{"status":"completed","result":"\\u00e9"}', 200],
    ['{"status":"completed","result":9007199254740993}', '{"status":"completed","result":9007199254740992}', 409],
    ['{"status":"completed","result":[1,2]}', '{"status":"completed","result":[2,1]}', 409],
    ['{"status":"completed","result":{"__proto__":1}}', '{"status":"completed","result":{}}', 409],
    ['{"status":"failed","error":1}', '{"status":"completed","result":1}', 409],
  ])('%s then %s gets %i', async (first, second, status) => {
    const call = app.call();
    const chat = await world.parked([call]);
    const settled = (await call.complete(first)).body.status;
    const body = status === 200 ? { replayed: true } : { code: 'app_operation_conflict' };
    expect(await call.complete(second)).toMatchObject({ status, body: { ...body, status: settled } });
    await chat.reach('completed');
    expect(chat.requests).toHaveLength(2);
  });

  it('has one winner in a race, and the model gets that one', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    const replies = await Promise.all(Array.from({ length: 20 }, (_, index) => call.complete(completed(index))));
    expect(replies.filter(({ status }) => status === 409)).toHaveLength(19);
    await chat.reach('completed');
    expect(resultsIn(chat.requests[1])).toEqual([String(replies.findIndex(({ status }) => status === 200))]);
  });

  it('gets the standing verdict after the token and the grant have gone', async () => {
    const own = await world.install();
    const call = own.call();
    await world.parked([call]);
    await call.complete(completed(1));
    await ageToken(call);
    await world.install({ appId: own.appId, grants: [] });
    expect((await call.complete(completed(1))).body.replayed).toBe(true);
    expect(await call.complete(completed(2))).toMatchObject(refusal(409, 'app_operation_conflict'));
    expect((await call.status()).body.status).toBe('completed');
  });

  it('is no replay under the id of another operation', async () => {
    const [call, sibling] = [app.call(), app.call()];
    await world.parked([call, sibling]);
    await call.complete(completed(1));
    expect(await sibling.complete(completed(1), { token: call.invocations[0]!.token })).toMatchObject(
      refusal(403, 'token_mismatch'),
    );
  });
});

describe('a refused completion leaves the operation pending', () => {
  it('for its token', async () => {
    const [call, sibling, stranger] = [app.call(), app.call(), (await world.install()).call()];
    await world.parked([call, sibling, stranger]);
    const { token, headers, context } = await call.sent();
    const borrowed = sibling.invocations[0]!.token.replace(
      sibling.invocations[0]!.context.toolCallId,
      context.toolCallId,
    );
    for (const bad of [
      '',
      `${token}x`,
      borrowed,
      headers.authorization!.slice(7),
      world.settings.FERMATA_ADMIN_KEY,
      `fjt_${'a'.repeat(43)}`,
    ]) {
      expect(await call.complete(completed(), { token: bad })).toMatchObject(refusal(401, 'invalid_token'));
    }
    expect(await call.complete(completed(), { token: sibling.invocations[0]!.token })).toMatchObject(
      refusal(403, 'token_mismatch'),
    );
    expect(await call.complete(completed(), { token: stranger.invocations[0]!.token })).toMatchObject(
      refusal(404, 'app_operation_not_found'),
    );
    expect((await call.complete(completed())).body.replayed).toBe(false);
  });

  it('for its body or its id', async () => {
    const call = app.call();
    await world.parked([call]);
    for (const body of [
      '',
      '{"status":',
      'null',
      '[]',
      { status: 'done' },
      { result: 1 },
      Buffer.from('"\xff"', 'latin1'),
    ]) {
      expect(await call.complete(body)).toMatchObject(refusal(400, 'invalid_request'));
    }
    for (const id of ['%E0%A4%A', '%00', '%20', '', 'x'.repeat(201)]) {
      const reply = await rest(world.url, `/v1/app-operations/${id}/complete`, {
        token: call.invocations[0]!.token,
        body: completed(),
      });
      expect(reply).toMatchObject(refusal(400, 'invalid_request'));
    }
    expect((await call.complete('\uFEFF{"status":"completed"}\r\n')).body.replayed).toBe(false);
  });

  it('for a grant that has been withdrawn since', async () => {
    const own = await world.install();
    const call = own.call();
    await world.parked([call]);
    await world.install({ appId: own.appId, grants: [JOB_GRANT] });
    expect(await call.complete(completed())).toMatchObject(refusal(403, 'grant_missing'));
    await world.install({ appId: own.appId });
    expect((await call.complete(completed())).body.replayed).toBe(false);
  });

  it('with the checks in their order: token, body, expiry, grant, id', async () => {
    const own = await world.install();
    const call = own.call();
    await world.parked([call]);
    await call.exchange({ jobId: 'keeps it pending' });
    const mistyped = { operationId: 'mistyped' };
    expect(await call.complete(completed(), mistyped)).toMatchObject(refusal(404, 'app_operation_not_found'));
    await world.install({ appId: own.appId, grants: [] });
    expect(await call.complete(completed(), mistyped)).toMatchObject(refusal(403, 'grant_missing'));
    await ageToken(call);
    expect(await call.complete(completed(), mistyped)).toMatchObject(refusal(401, 'token_expired'));
    expect(await call.complete('{', mistyped)).toMatchObject(refusal(400, 'invalid_request'));
    expect(await call.complete('{', { ...mistyped, token: 'forged' })).toMatchObject(refusal(401, 'invalid_token'));
  });
});

describe('a completion that overtakes its registration', () => {
  it('is held, on any node, and then succeeds', async () => {
    const other = await world.addNode();
    const asked = vi.spyOn(other.services, 'transition');
    const answer = gate();
    const call = app.call({
      operationId: 'early',
      answer: () => answer.passed.then(() => defer({ operationId: 'early' })),
    });
    const chat = await world.chat([[call]]);
    await call.sent();
    const early = call.complete(completed('first'), { url: other.url });
    await until('it to be held', () => asked.mock.settledResults.some(({ type }) => type === 'fulfilled'));
    answer.open();
    expect((await early).status).toBe(200);
    await chat.reach('completed');
    await other.close();
  });

  it('gets a 404 in the end, and can be retried', async () => {
    const answer = gate();
    const call = app.call({
      operationId: 'slow',
      answer: () => answer.passed.then(() => defer({ operationId: 'slow' })),
    });
    const chat = await world.chat([[call]]);
    await call.sent();
    expect(await call.complete(completed())).toMatchObject(refusal(404, 'app_operation_not_found'));
    answer.open();
    await chat.reach('waiting');
    expect((await call.complete(completed())).status).toBe(200);
  });
});

describe('a job token', () => {
  it('outlives the delegated token and the secret, with its own job id alone', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    const { body } = await call.exchange({ jobId: 'job 42' });
    const token = String(body.token);
    expect(Math.round((Date.parse(String(body.expiresAt)) - Date.now()) / 86_400_000)).toBe(7);
    expect((await chat.toolParts())[0]?.expiresAt).toBe(body.expiresAt);
    await ageToken(call);

    expect(await call.exchange({ jobId: 'again' })).toMatchObject(refusal(401, 'token_expired'));
    expect(await call.exchange({ jobId: 'again' }, { token, jobId: 'job 42' })).toMatchObject(
      refusal(401, 'invalid_token'),
    );
    expect(await call.complete(completed(), { token })).toMatchObject(refusal(401, 'invalid_token'));
    expect(await call.complete(completed(), { token, jobId: 'job 43' })).toMatchObject(refusal(401, 'invalid_token'));
    const rekeyed = await world.addNode({ FERMATA_SECRET: 'another-secret-0123456789abcdef01234567' });
    expect((await call.complete(completed(), { token, jobId: 'job 42', url: rekeyed.url })).status).toBe(200);
    await chat.reach('completed');
    await rekeyed.close();
  });

  it('needs its grant, and a request within bounds', async () => {
    const [call, ungranted] = [app.call(), (await world.install({ grants: [COMPLETE_GRANT] })).call()];
    await world.parked([call, ungranted]);
    expect(await ungranted.exchange({ jobId: 'j' })).toMatchObject({
      status: 403,
      body: { code: 'grant_missing', message: containing(JOB_GRANT) },
    });
    for (const body of [
      {},
      { jobId: '' },
      { jobId: 'é' },
      { jobId: 'j', ttlSeconds: 0 },
      { jobId: 'j', ttlSeconds: 90 * 86_400 + 1 },
    ]) {
      expect(await call.exchange(body)).toMatchObject(refusal(400, 'invalid_request'));
    }
    expect((await call.exchange('{"jobId":"j","ttlSeconds":7.776e6}')).status).toBe(200);
  });

  it('is in no log, prompt, reply or table, and nor is any other token', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    const token = String((await call.exchange({ jobId: 'j' })).body.token);
    await call.complete(completed('private result'), { token, jobId: 'j' });
    const detail = await world.admin.operations.get.query({
      installationId: app.installationId,
      operationId: call.operationId,
    });
    const stored = await query(world.settings.DATABASE_URL, 'SELECT * FROM job_tokens');
    const seen = JSON.stringify([await chat.reach('completed'), chat.requests, world.node.logs, detail, stored]);
    for (const secret of [token, call.invocations[0]!.token, call.invocations[0]!.headers.authorization!.slice(7)]) {
      expect(seen).not.toContain(secret);
    }
    expect(world.node.logs.join()).toContain(call.operationId);
    expect(world.node.logs.join()).not.toContain('private result');
  });
});

describe('a late outcome', () => {
  it('is kept up to a day past its token', async () => {
    const [recent, old] = [app.call(), app.call()];
    const chat = await world.parked([recent, old]);
    await chat.stop();
    await Promise.all([ageToken(recent, '23 hours'), ageToken(old, '25 hours')]);
    for (const call of [recent, old])
      expect(await call.complete(completed(1))).toMatchObject(refusal(409, 'operation_cancelled'));
    expect((await chat.toolParts()).map(({ lateOutcome }) => lateOutcome)).toEqual([completed(1), undefined]);
  });
});

describe('bad tokens', () => {
  it('are rate-limited, and a valid completion from the same address never is', async () => {
    const { url, close } = await world.addNode();
    const call = app.call();
    const chat = await world.parked([call]);
    for (let attempt = 0; attempt < 100; attempt++) await call.complete(completed(), { url, token: 'forged' });
    const limited = await call.complete(completed(), { url, token: 'forged' });
    expect(limited).toMatchObject(refusal(429, 'rate_limited'));
    expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await call.complete(completed(), { url })).status).toBe(200);
    await chat.reach('completed');
    await close();
  });
});
