import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { TimelineEvent } from '../../server/inspector/types';
import { query } from '../support/database';
import { resultsIn } from '../support/mock-model';
import { until } from '../support/until';
import {
  ADMIN_KEY,
  apiError,
  COMPLETE_GRANT,
  completed,
  startWorld,
  type TestApp,
  type TestCall,
  type World,
} from '../support/world';

let world: World;
let app: TestApp;
beforeAll(async () => {
  world = await startWorld();
  app = await world.install();
});
afterAll(() => world.close());

const idOf = async (call: TestCall) => (await call.sent()).context.toolCallId;
const get = async (call: TestCall) => world.admin.operations.get.query({ toolCallId: await idOf(call) });
const search = async (text: string) =>
  (await world.admin.operations.list.query({ search: text })).items.map((item) => item.toolCallId);
const steps = ({ timeline }: { timeline: TimelineEvent[] }) => timeline.map(({ action, code }) => `${action} ${code}`);

async function replyText(procedure: string, input: object) {
  const url = `${world.url}/api/trpc/operations.${procedure}?input=${encodeURIComponent(JSON.stringify(input))}`;
  return (await fetch(url, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })).text();
}

describe('an operation', () => {
  it('shows its binding, payloads and every attempt, and no secret or message', async () => {
    const call = app.call({ operationId: 'a/b ?%支', data: { step: 1 } });
    const chat = await world.parked([call]);
    const { body: job } = await call.exchange({ jobId: 'job-of-the-story' });
    await call.progress({ data: { step: 2 } });
    await call.complete({ status: 'done' });
    const result = { paid: true, _sota: { modelOutput: 'short' } };
    for (let tries = 0; tries < 3; tries++) await call.complete(completed(result));
    await call.complete(completed('another'));
    await chat.reach('completed');

    const toolCallId = await idOf(call);
    const { installationId, appId } = app;
    const { runId, conversationId } = chat;
    const detail = await world.admin.operations.get.query({ installationId, operationId: ` ${call.operationId} ` });
    expect(detail).toMatchObject({ toolCallId, installationId, appId, runId, conversationId, result });
    expect(detail).toMatchObject({
      toolName: 'work',
      environment: 'production',
      status: 'completed',
      data: { step: 2 },
    });
    expect(detail.input).toEqual(JSON.parse(call.arguments));
    expect([detail.modelOutput]).toEqual(resultsIn(chat.requests[1]));
    expect(detail.tokens.jobs).toMatchObject([{ jobId: job.jobId, expiresAt: job.expiresAt }]);
    expect(steps(detail)).toEqual([
      'called ok',
      'deferred ok',
      'exchange ok',
      'progress ok',
      'complete invalid_request',
      'settled ok',
      'complete replayed',
      'complete app_operation_conflict',
    ]);
    expect(detail.timeline[6]!.count).toBe(2);
    expect(detail.timeline.filter(({ refused }) => refused)).toMatchObject([
      { httpStatus: 400, advice: expect.stringContaining('"status": "completed"') },
      { httpStatus: 409, advice: expect.stringContaining('first outcome stands') },
    ]);
    expect(detail.run.steps).toMatchObject([{ calls: [{ toolCallId }] }, { calls: [] }]);
    expect(detail.run.steps[1]!.startedAt >= detail.settledAt!).toBe(true);

    for (const text of [call.operationId, 'a/b', 'job-of-the-story', runId, conversationId.toUpperCase(), toolCallId]) {
      expect(await search(text)).toEqual([toolCallId]);
    }

    const [stored] = await query<{ hash: string }>(
      world.settings.DATABASE_URL,
      'SELECT hash FROM job_tokens WHERE job_id = $1',
      [job.jobId],
    );
    const replies = await Promise.all(['get', 'inspect', 'list'].map((name) => replyText(name, { toolCallId })));
    for (const secret of [call.invocations[0]!.token, job.token, stored!.hash, chat.script.prompt, 'Done.']) {
      expect(replies.join()).not.toContain(secret);
    }
  });

  it('keeps every digit and key', async () => {
    const call = app.call();
    await world.parked([call]);
    const result = String.raw`{"id":9007199254740993,"__proto__":"\u0000"}`;
    await call.complete(`{"status":"completed","result":${result}}`);
    const toolCallId = await idOf(call);
    expect(await replyText('get', { toolCallId })).toContain(`"result":${result}`);
    expect((await world.admin.operations.inspect.query({ toolCallId })).payloads.outcome).toMatchObject({
      text: result,
      whole: true,
    });
  });

  it('opens with only the start of a huge outcome, and gives the whole on request', async () => {
    const call = app.call();
    await world.parked([call]);
    const result = 'é'.repeat(4_000_000);
    await call.complete(completed(result));
    const toolCallId = await idOf(call);
    const { payloads } = await world.admin.operations.inspect.query({ toolCallId });
    expect(payloads.outcome).toEqual({ text: `"${'é'.repeat(7999)}`, bytes: 8_000_002, whole: false });
    expect((await world.admin.operations.payload.query({ toolCallId, name: 'outcome' })) === `"${result}"`).toBe(true);
    expect(await world.admin.operations.payload.query({ toolCallId, name: 'modelOutput' })).toContain('[truncated');
  });

  it('names how its result differs from the output schema', async () => {
    const strict = await world.install({ tool: { outputSchema: { type: 'object', required: ['receipt'] } } });
    const call = strict.call();
    await world.parked([call]);
    await call.complete(completed({}));
    expect((await get(call)).schemaMismatches).toEqual([expect.stringContaining('receipt')]);
  });

  it('can be cancelled, keeps a late outcome, and has its notice sent again', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    expect((await get(call)).canResendNotice).toBe(false);
    await world.admin.operations.cancel.mutate({ installationId: app.installationId, operationId: call.operationId });
    await chat.reach('completed');
    const delivered = (count: number) =>
      until('the notice', async () =>
        (await get(call)).timeline.some((e) => e.action === 'notice' && e.count === count),
      );
    await delivered(1);
    await world.admin.operations.resendNotice.mutate({ toolCallId: await idOf(call) });
    await delivered(2);
    await call.complete(completed('paid'));
    const detail = await get(call);
    expect(detail).toMatchObject({ status: 'cancelled', canResendNotice: true, lateOutcome: completed('paid') });
    expect(detail.diagnosis.summary).toMatch(/dismissed it.*came afterwards/);
    expect(steps(detail)).toEqual(expect.arrayContaining(['ended ok', 'late ok', 'complete operation_cancelled']));
  });
});

describe('the diagnosis', () => {
  it('points at a mistyped id, which search finds', async () => {
    const call = app.call({ operationId: 'pay_8f31' });
    await world.parked([call]);
    for (let tries = 0; tries < 2; tries++) await call.complete(completed(), { operationId: 'pay_8f13' });
    expect((await get(call)).diagnosis).toMatchObject({
      summary:
        "Still pending: the app's completion for “pay_8f13” was refused 2 times with 404 app_operation_not_found.",
      advice: expect.stringContaining('“pay_8f31”'),
    });
    expect((await world.admin.operations.list.query({ search: 'pay_8f13' })).items).toMatchObject([
      { operationId: 'pay_8f31', namedId: 'pay_8f13', refusals: 2, lastRefusal: 'app_operation_not_found' },
    ]);
  });

  it('recognises an id that was encoded twice', async () => {
    const call = app.call({ operationId: 'orders/7' });
    await world.parked([call]);
    await call.complete(completed(), { operationId: 'orders%2F7' });
    expect((await get(call)).diagnosis.advice).toContain('encoded twice');
  });

  it("shows a request with another call's token on the operation that it named, in that installation only", async () => {
    const [call, other] = [app.call(), app.call()];
    const namesake = (await world.install()).call({ operationId: call.operationId });
    await world.parked([call, other, namesake]);
    await call.complete(completed(), { token: other.invocations[0]!.token });
    const detail = await get(call);
    expect(detail.diagnosis.summary).toContain("another call's token, was refused with 403 token_mismatch");
    expect(detail.timeline.at(-1)!.tokenOf).toBe(await idOf(other));
    expect(steps(await get(namesake))).toEqual(['called ok', 'deferred ok']);
  });

  it('explains a refused deferral, which the list holds', async () => {
    const first = app.call();
    await world.parked([first]);
    const second = app.call({ operationId: first.operationId });
    await (await world.chat([[second]])).reach('completed');
    expect((await get(second)).diagnosis.summary).toMatch(/^Never registered.*operation_id_conflict/);
    expect((await world.admin.operations.list.query()).items[0]).toMatchObject({
      status: 'refused',
      namedId: first.operationId,
    });
    expect(await search(first.operationId)).toEqual([await idOf(second), await idOf(first)]);
    expect((await get(first)).refusals).toBe(0);
  });

  it('notices a tool that never deferred', async () => {
    const call = app.call({ answer: () => ({ body: { sota: 'misspelt' } }) });
    await (await world.chat([[call]])).reach('completed');
    expect((await get(call)).diagnosis.tone).toBe('good');
    await call.complete(completed());
    expect((await get(call)).diagnosis.advice).toContain('never deferred');
    expect(await search(call.operationId)).toEqual([await idOf(call)]);
  });

  it('names the missing job grant, before and after the token runs out', async () => {
    const brief = await startWorld({ FERMATA_DELEGATION_SECONDS: '1' });
    try {
      const call = (await brief.install({ grants: [COMPLETE_GRANT] })).call();
      await (await brief.chat([[call]])).reach('completed');
      const { status, diagnosis } = await brief.admin.operations.get.query({ toolCallId: await idOf(call) });
      expect(status).toBe('expired');
      expect(diagnosis).toMatchObject({
        summary: expect.stringContaining('no job token'),
        advice: expect.stringContaining('issueJobCallback'),
      });
    } finally {
      await brief.close();
    }
    const call = (await world.install({ grants: [COMPLETE_GRANT] })).call();
    await world.parked([call]);
    expect((await get(call)).diagnosis).toMatchObject({
      tone: 'warning',
      advice: expect.stringContaining('issueJobCallback'),
    });
  });

  it('says when a completed call waits for the rest of its step', async () => {
    const [first, second] = [app.call(), app.call()];
    await world.parked([first, second]);
    await first.complete(completed());
    expect((await get(first)).diagnosis.advice).toContain('1 other call has not');
    await second.complete({ status: 'done' });
    expect((await get(second)).diagnosis.advice).toMatch(/^Cause: .*status.*\. Send /);
    await second.complete(completed());
    expect((await get(first)).diagnosis).toEqual({ tone: 'good', summary: 'The app completed it.' });
  });

  it("quotes the app's error", async () => {
    const [declined, broken] = [app.call(), app.call({ answer: () => ({ status: 502, body: '' }) })];
    await world.parked([declined, broken]);
    await declined.complete({ status: 'failed', error: { message: 'Card declined' } });
    expect((await get(declined)).diagnosis.summary).toBe('The app reported a failure: “Card declined”');
    expect((await get(broken)).diagnosis.summary).toContain('502');
  });
});

describe('access', () => {
  it('is for admins, except that users cancel their own operations', async () => {
    const [owner, stranger] = await Promise.all([world.member(), world.member()]);
    const call = app.call();
    await world.parked([call], { api: owner.api });
    const input = { toolCallId: await idOf(call), name: 'input' as const };
    for (const name of ['list', 'get', 'inspect', 'payload', 'mismatches', 'overview', 'tools'] as const) {
      await expect(owner.api.operations[name].query(input as never)).rejects.toMatchObject(apiError('FORBIDDEN'));
    }
    await expect(owner.api.operations.resendNotice.mutate(input)).rejects.toMatchObject(apiError('FORBIDDEN'));
    const operation = { installationId: app.installationId, operationId: call.operationId };
    await expect(stranger.api.operations.cancel.mutate(operation)).rejects.toMatchObject(apiError('NOT_FOUND'));
    await owner.api.operations.cancel.mutate(operation);
    expect((await get(call)).status).toBe('cancelled');
  });

  it('says when there is no such call', async () => {
    await expect(world.admin.operations.get.query({ toolCallId: randomUUID() })).rejects.toMatchObject(
      apiError('NOT_FOUND'),
    );
    await expect(world.admin.operations.get.query({ toolCallId: 'x' })).rejects.toMatchObject(apiError('BAD_REQUEST'));
  });
});
