import { decodeJwt } from 'jose';
import { describe, expect, it } from 'vitest';
import { query } from '../support/database';
import { defer } from '../support/mock-app';
import { resultsIn } from '../support/mock-model';
import { gate } from '../support/until';
import { apiClient } from '../support/clients';
import { ADMIN_KEY, apiError, completed } from '../support/world';
import { containing, refusal, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();
const sql = (text: string, ...values: unknown[]) => query(world.settings.DATABASE_URL, text, values);

describe('expiry', () => {
  it("ends an operation at the app's deadline, and the run goes on", async () => {
    const call = app.call({ expiresInSeconds: 0.2 });
    const chat = await world.chat([[call]]);
    await chat.reach('completed');
    expect(JSON.parse(resultsIn(chat.requests[1])[0]!)).toEqual({
      error: { code: 'operation_expired', message: containing('deadline') },
    });
    expect(await world.notice(call)).toMatchObject({ status: 'expired', reason: 'deadline' });
    expect(await call.complete(completed(1))).toMatchObject({
      status: 409,
      body: { code: 'operation_expired', status: 'expired' },
    });
    expect(await chat.toolParts()).toMatchObject([{ status: 'expired', lateOutcome: completed(1) }]);
  });

  it('ends one that no token can complete', async () => {
    const brief = await world.addNode({ FERMATA_DELEGATION_SECONDS: '1' });
    const call = app.call({ expiresInSeconds: 1e30 });
    const chat = await world.chat([[call]], { api: apiClient(brief.url, ADMIN_KEY) });
    await chat.reach('completed');
    expect(await world.notice(call)).toMatchObject({ status: 'expired', reason: 'tokens_expired' });
    await brief.close();
  });

  it("goes by the database's clock, not by the sweep", async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    await sql('UPDATE tool_calls SET expires_at = now() WHERE operation_id = $1', call.operationId);
    expect(await call.complete(completed())).toMatchObject(refusal(409, 'operation_expired'));
    await chat.reach('completed');
  });
});

describe('progress and status', () => {
  it('replace data and move the deadline, each leaving the other, and never past the last token', async () => {
    const call = app.call({ data: { percent: 0 }, expiresInSeconds: 3600 });
    const chat = await world.parked([call]);
    const tokenEnd = (await call.exchange({ jobId: 'j' })).body.expiresAt;
    const first = (await call.status()).body;
    expect(first).toMatchObject({ operationId: call.operationId, status: 'pending', data: { percent: 0 } });
    expect((await call.progress({ data: { percent: 50 } })).body).toEqual({ ...first, data: { percent: 50 } });
    expect((await call.progress({ expiresInSeconds: 1e9 })).body).toEqual({
      ...first,
      data: { percent: 50 },
      expiresAt: tokenEnd,
    });
    await call.progress({ data: null });
    expect(await chat.toolParts()).toMatchObject([{ data: null, expiresAt: tokenEnd }]);
    await call.complete(completed());
    expect(await call.progress({ data: 1 })).toMatchObject({
      status: 409,
      body: { code: 'app_operation_conflict', status: 'completed' },
    });
  });
});

describe('a number of seconds that is null', () => {
  it('counts as not given', async () => {
    const call = app.call({ answer: () => defer({ operationId: call.operationId, expiresInSeconds: null }) });
    await world.parked([call]);
    const { expiresAt } = (await call.exchange({ jobId: 'j', ttlSeconds: null })).body;
    expect((await call.progress({ expiresInSeconds: null })).body).toMatchObject({ status: 'pending', expiresAt });
  });
});

describe('dismiss', () => {
  it('cancels one operation, for its user or an admin, and the run goes on', async () => {
    const [owner, stranger] = [await world.member(), await world.member()];
    const calls = [app.call(), app.call()];
    const chat = await world.parked(calls, { api: owner.api });
    const [first, second] = calls.map(({ operationId }) => ({ installationId: app.installationId, operationId }));
    await expect(stranger.api.operations.cancel.mutate(first!)).rejects.toMatchObject(apiError('NOT_FOUND'));
    await owner.api.operations.cancel.mutate(first!);
    expect(await chat.toolParts()).toMatchObject([{ endReason: 'dismissed' }, { status: 'pending' }]);
    await world.admin.operations.cancel.mutate(second!);
    await chat.reach('completed');
    expect(await world.notice(calls[0]!)).toMatchObject({ reason: 'dismissed' });
  });
});

describe('uninstall', () => {
  it("cancels the app's calls, pending or in flight, and no other's", async () => {
    const leaving = await world.install();
    const answer = gate();
    const [pending, kept] = [leaving.call(), app.call()];
    const inFlight = leaving.call({ answer: () => answer.passed.then(() => defer({ operationId: 'x' })) });
    const chat = await world.chat([[pending, inFlight, kept]]);
    await Promise.all([pending.sent(), inFlight.sent(), kept.sent()]);
    await world.admin.apps.uninstall.mutate({ installationId: leaving.installationId });
    answer.open();
    expect((await chat.toolParts()).map(({ endReason }) => endReason)).toEqual([
      'uninstalled',
      'uninstalled',
      undefined,
    ]);
    expect(await pending.complete(completed())).toMatchObject(refusal(409, 'operation_cancelled'));
    expect(await world.notice(pending)).toMatchObject({ reason: 'uninstalled' });
    await kept.complete(completed());
    await chat.reach('completed');
  });

  it('stops a call that the model was still writing', async () => {
    const leaving = await world.install();
    const call = leaving.call();
    const beforeReply = () => world.admin.apps.uninstall.mutate({ installationId: leaving.installationId });
    const chat = await world.chat([[call]], { beforeReply });
    await chat.reach('completed');
    expect([call.invocations, await chat.toolParts()]).toMatchObject([[], [{ error: { code: 'unknown_tool' } }]]);
  });

  it('is finished by the sweep if its node dies half way', async () => {
    const leaving = await world.install();
    const chat = await world.parked([leaving.call()]);
    await sql(
      'UPDATE installations SET uninstalled_at = now(), cancelling_up_to = now() WHERE id = $1',
      leaving.installationId,
    );
    await chat.reach('completed');
    expect(await chat.toolParts()).toMatchObject([{ endReason: 'uninstalled' }]);
  });
});

describe('delete', () => {
  it('erases the messages at once, and the calls once no app can ask about them', async () => {
    const [settled, pending] = [app.call(), app.call()];
    const chat = await world.parked([settled, pending]);
    const { conversationId } = chat;
    const job = { token: String((await pending.exchange({ jobId: 'j' })).body.token), jobId: 'j' };
    await settled.complete(completed(1));
    await world.admin.conversations.delete.mutate({ conversationId });

    await expect(chat.get()).rejects.toMatchObject(apiError('NOT_FOUND'));
    await expect(chat.send('Hello?')).rejects.toMatchObject(apiError('NOT_FOUND'));
    expect(await sql('SELECT FROM messages WHERE conversation_id = $1', conversationId)).toEqual([]);
    expect((await settled.complete(completed(1))).body.replayed).toBe(true);
    expect(await pending.complete(completed(), job)).toMatchObject(refusal(409, 'operation_cancelled'));
    expect(await world.notice(pending)).toMatchObject({ reason: 'deleted' });

    await sql('UPDATE conversations SET purge_at = now() WHERE id = $1', conversationId);
    await expect.poll(() => sql('SELECT FROM tool_calls WHERE conversation_id = $1', conversationId)).toEqual([]);
    expect(await pending.complete(completed())).toMatchObject(refusal(409, 'operation_cancelled'));
  });
});

describe('a notice', () => {
  it('is an invocation of its own scope, retried under one id until the app takes it', async () => {
    const call = app.call();
    const deliveries = () => world.backend.notices.filter(({ operationId }) => operationId === call.operationId);
    world.backend.behaviour.noticeStatus = () => (deliveries().length === 1 ? 500 : 200);
    await (await world.parked([call])).stop();
    await expect.poll(() => deliveries().length).toBe(2);
    const [first, second] = deliveries();
    expect(second?.id).toBe(first?.id);
    expect(decodeJwt(first!.authorization!.slice(7))).toMatchObject({
      aud: app.appId,
      scp: ['event:app-operation.ended'],
    });
  });

  it('is not sent for an outcome that the app gave itself', async () => {
    const [own, cancelled] = [app.call(), app.call()];
    const chat = await world.parked([own, cancelled]);
    await own.complete({ status: 'failed' });
    await chat.stop();
    await world.notice(cancelled);
    expect(world.backend.notices.map(({ operationId }) => operationId)).not.toContain(own.operationId);
  });
});

describe('a provider that fails', () => {
  it('is retried visibly, and only the last attempt is kept', async () => {
    const secondAttempt = gate();
    const chat = await world.chat([], {
      async beforeReply(count, { say, response }) {
        if (count > 1) return secondAttempt.passed;
        say('Half a sen');
        response.end();
      },
    });
    await expect.poll(async () => (await chat.get()).run.retrying).toMatchObject({ attempt: 1 });
    secondAttempt.open();
    const { run, messages } = await chat.reach('completed');
    expect([run.retrying, messages.slice(1).map(({ parts }) => parts)]).toEqual([
      undefined,
      [[{ type: 'text', text: 'Done.' }]],
    ]);
  });

  it('fails the run with the cause, and runs.retry goes on without calling any tool again', async () => {
    const call = app.call();
    const chat = await world.parked([call], {
      beforeReply: (count, { response }) =>
        count === 2 && response.writeHead(400).end('{"error":{"message":"Out of sorts"}}'),
    });
    await chat.send('Queued');
    await call.complete(completed('paid'));
    expect(await chat.reach('failed')).toMatchObject({
      run: { error: { message: containing('Out of sorts') } },
      queued: [{ held: true }],
    });

    const run = { conversationId: chat.conversationId, runId: chat.runId };
    await world.admin.runs.retry.mutate(run);
    expect(await chat.reach('completed')).toMatchObject({ run: { id: chat.runId }, queued: [{ text: 'Queued' }] });
    expect([call.invocations.length, resultsIn(chat.requests[2])]).toEqual([1, ['"paid"']]);
    await expect(world.admin.runs.retry.mutate(run)).rejects.toMatchObject(apiError('CONFLICT'));
  });

  it('is not flooded by a burst of completions', async () => {
    const narrow = await world.addNode({ FERMATA_MODEL_CONCURRENCY: '3' });
    const release = gate();
    let streaming = 0;
    const calls = Array.from({ length: 20 }, () => app.call());
    const beforeReply = (count: number) => count === 2 && (streaming++, release.passed);
    const chats = await Promise.all(calls.map((call) => world.parked([call], { beforeReply })));
    const replies = await Promise.all(calls.map((call) => call.complete(completed(), { url: narrow.url })));
    expect(replies.every(({ status }) => status === 200)).toBe(true);
    await expect.poll(() => streaming).toBe(3);
    const metrics = await fetch(`${narrow.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
    expect(await metrics.text()).toContain('fermata_queued_steps 17');
    release.open();
    await Promise.all(chats.map((chat) => chat.reach('completed')));
    await narrow.close();
  });
});
