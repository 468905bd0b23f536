import { describe, expect, it } from 'vitest';
import type { PendingToolResult } from '../../server/conversations/types';
import { defer } from '../support/mock-app';
import { resultsIn } from '../support/mock-model';
import { completed } from '../support/world';
import { containing, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();

describe('a deferred tool call', () => {
  it('waits, and its outcome continues the same run with no new message and no second call', async () => {
    const call = app.call({ data: { forTheUi: true } });
    const chat = await world.parked([call]);
    const [pending] = await chat.toolParts();
    expect(pending).toMatchObject({ state: 'output-pending', operationId: call.operationId, data: { forTheUi: true } });
    expect(chat.requests).toHaveLength(1);

    const reply = await call.complete(completed({ approved: true }));
    expect([reply.status, reply.body]).toEqual([
      200,
      { operationId: call.operationId, status: 'completed', replayed: false },
    ]);

    const { run, messages } = await chat.reach('completed');
    expect(run.id).toBe(chat.runId);
    expect(messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'assistant']);
    expect(call.invocations).toHaveLength(1);
    expect(resultsIn(chat.requests[1])).toEqual(['{"approved":true}']);
    expect(JSON.stringify(chat.requests)).not.toContain('forTheUi');
    expect(await chat.toolParts()).toMatchObject([
      { toolCallId: pending!.toolCallId, state: 'output-available', result: { approved: true } },
    ]);
  });

  it('gives a failed outcome to the model as an error, and to the UI as the app sent it', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    await call.complete({ status: 'failed', error: ['no', 1] });
    await chat.reach('completed');
    expect(resultsIn(chat.requests[1])).toEqual(['{"error":["no",1]}']);
    expect(await chat.toolParts()).toMatchObject([{ state: 'output-error', status: 'failed', error: ['no', 1] }]);
  });

  it('starts the next step once, with results in call order, when siblings complete at the same moment', async () => {
    const calls = Array.from({ length: 30 }, () => app.call());
    const chat = await world.parked([...calls, app.call({ answer: () => ({ body: 30 }) })]);
    await Promise.all(calls.map((call, index) => call.complete(completed(index))).reverse());
    await chat.reach('completed');
    expect(chat.requests).toHaveLength(2);
    expect(resultsIn(chat.requests[1])).toEqual(Array.from({ length: 31 }, (_, index) => String(index)));
  });

  it('can wait again in a later step', async () => {
    const [first, second] = [app.call(), app.call()];
    const chat = await world.chat([[first], [second]]);
    for (const call of [first, second]) {
      await call.sent();
      expect((await call.complete(completed(call.operationId))).status).toBe(200);
    }
    await chat.reach('completed');
    expect(resultsIn(chat.requests[2])).toEqual([`"${first.operationId}"`, `"${second.operationId}"`]);
  });

  it("feeds pendingToolResults in call order, and an app's panel with its own items alone", async () => {
    const other = await world.install();
    const calls = [app.call({ data: 0 }), other.call({ data: null }), app.call({ data: false }), app.call()];
    const { conversationId, runId } = await world.parked(calls);
    const all = world.subscribe<PendingToolResult[]>('composer.pendingToolResults', { conversationId });
    const panel = world.subscribe<PendingToolResult[]>('composer.pendingToolResults', {
      conversationId,
      installationId: other.installationId,
    });
    await expect.poll(() => all.values[0]?.map(({ data }) => data)).toEqual([0, null, false, undefined]);
    await expect
      .poll(() => panel.values[0])
      .toMatchObject([{ runId, appId: other.appId, toolName: 'work', environment: 'production' }]);

    await calls[0]!.complete(completed());
    await calls[1]!.complete(completed());
    await expect.poll(() => all.values.at(-1)?.length).toBe(2);
    await expect.poll(() => panel.values.map(({ length }) => length)).toEqual([1, 0]);
    all.close();
    panel.close();
  });
});

describe('an operation id', () => {
  it.each(['a/b?c#d%20 e', 'thanh toán 支払い', '😀'.repeat(200), "'; DROP TABLE runs; --", '...'])(
    'may be %j',
    async (operationId) => {
      const call = app.call({ operationId, answer: () => defer({ operationId: `  ${operationId}\n` }) });
      await world.parked([call]);
      expect((await call.complete(completed(), { operationId: ` ${operationId} ` })).body).toMatchObject({
        operationId,
        replayed: false,
      });
    },
  );

  it.each(['', '  ', '.', '..', 'x'.repeat(201), 'a\0b', 'a\u0085b', '\ud800', 7, null])(
    'may not be %j',
    async (operationId) => {
      const chat = await world.chat([[app.call({ answer: () => defer({ operationId }) })]]);
      await chat.reach('completed');
      expect(await chat.toolParts()).toMatchObject([
        { error: { code: 'deferral_invalid', message: containing('operationId') } },
      ]);
    },
  );

  it('is unique within an installation, even in a race, and free in another', async () => {
    const other = await world.install();
    const rivals = Array.from({ length: 8 }, () => app.call({ operationId: 'shared' }));
    const chats = await Promise.all(
      [...rivals, other.call({ operationId: 'shared' })].map((call) => world.chat([[call]])),
    );
    const endings = () => Promise.all(chats.map(async (chat) => (await chat.get()).run.status));
    await expect.poll(async () => (await endings()).filter((status) => status === 'completed').length).toBe(7);
    await expect.poll(async () => (await endings()).filter((status) => status === 'waiting').length).toBe(2);
    const errors = (await Promise.all(chats.map((chat) => chat.toolParts())))
      .flat()
      .flatMap(({ error }) => error ?? []);
    expect(errors).toMatchObject(Array(7).fill({ code: 'operation_id_conflict' }));
    expect((await endings()).at(-1)).toBe('waiting');
  });
});

describe('a refused deferral', () => {
  it('fails its own call alone, tells the app, and keeps a completion as a late outcome', async () => {
    const [refused, sibling] = [(await world.install({ grants: ['core.tokens.issueJobCallback'] })).call(), app.call()];
    const chat = await world.parked([refused, sibling]);
    expect(await chat.toolParts()).toMatchObject([
      { error: { code: 'deferral_not_granted' } },
      { state: 'output-pending' },
    ]);
    expect(await world.notice(refused)).toMatchObject({ reason: 'deferral_refused', status: 'cancelled' });
    expect(await refused.complete(completed('paid'))).toMatchObject({
      status: 409,
      body: { code: 'operation_cancelled' },
    });
    expect((await chat.toolParts())[0]?.lateOutcome).toEqual(completed('paid'));
  });
});
