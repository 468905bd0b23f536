import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { defer } from '../support/mock-app';
import { resultsIn, textOf } from '../support/mock-model';
import { gate, until } from '../support/until';
import { apiError, type Chat, completed } from '../support/world';
import { containing, refusal, sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();
const { runs } = world.admin;

const lastText = (chat: Chat) => textOf(chat.requests.at(-1)!.messages.at(-1)!);
const transcript = async (chat: Chat) =>
  (await chat.get()).messages
    .slice(1)
    .map(({ parts }) => parts.map((part) => (part.type === 'tool' ? part.status : part.text)).join());

/** A conversation whose first step has said "Well, " and hangs until Core hangs up. */
async function midSentence() {
  const hungUp = gate();
  const chat = await world.chat([], {
    async beforeReply(count, { say, response }) {
      if (count > 1) return;
      say('Well, ');
      await once(response, 'close');
      hungUp.open();
    },
  });
  const events = world.subscribe<{ type: string }>('conversations.events', { conversationId: chat.conversationId });
  await until('the first words', () => JSON.stringify(events.values).includes('Well, '));
  events.close();
  return { chat, hungUp: hungUp.passed };
}

describe('stop', () => {
  it('cancels what is pending or in flight, and keeps what has settled', async () => {
    const answer = gate();
    const [settled, pending] = [app.call(), app.call()];
    const inFlight = app.call({ answer: () => answer.passed.then(() => defer({ operationId: inFlight.operationId })) });
    const chat = await world.chat([[settled, pending, inFlight]]);
    await Promise.all([settled.sent(), inFlight.sent()]);
    await settled.complete(completed('kept'));
    await expect.poll(async () => (await chat.toolParts())[1]?.status).toBe('pending');
    await chat.stop();
    answer.open();

    const cancelled = {
      state: 'output-error',
      error: { code: 'operation_cancelled', message: containing('may still have happened') },
    };
    expect(await chat.toolParts()).toMatchObject([{ result: 'kept' }, cancelled, cancelled]);
    expect((await chat.get()).run.status).toBe('stopped');
    expect(await world.notice(pending)).toMatchObject({
      operationId: pending.operationId,
      status: 'cancelled',
      reason: 'stopped',
    });
    expect(await world.notice(inFlight)).not.toHaveProperty('operationId');
    for (const call of [pending, inFlight]) {
      expect(await call.progress({ data: 1 })).toMatchObject(refusal(409, 'operation_cancelled'));
      expect(await call.exchange({ jobId: 'j' })).toMatchObject(refusal(409, 'operation_cancelled'));
      expect((await call.status()).body.status).toBe('cancelled');
    }
  });

  it('hangs up on the model, and keeps what it had said', async () => {
    const { chat, hungUp } = await midSentence();
    await chat.stop();
    await hungUp;
    expect((await chat.get()).messages[1]).toMatchObject({ cutShort: true, parts: [{ type: 'text', text: 'Well, ' }] });
  });

  it('is harmless for a run that is not live', async () => {
    const chat = await world.parked([app.call()]);
    expect(await runs.stop.mutate({ conversationId: chat.conversationId, runId: randomUUID() })).toEqual({
      stopped: false,
    });
    expect([await chat.stop(), await chat.stop()]).toEqual([{ stopped: true }, { stopped: false }]);
  });

  it('races a completion to one winner, which the status names', async () => {
    await Promise.all(
      Array.from({ length: 20 }, async (_, round) => {
        const call = app.call();
        const chat = await world.parked([call, app.call()]);
        const stopping = round % 2 ? chat.stop() : undefined;
        const [{ status }] = await Promise.all([call.complete(completed(round)), stopping ?? chat.stop()]);
        expect((await chat.toolParts())[0]).toMatchObject(
          status === 200 ? { result: round } : { status: 'cancelled', lateOutcome: completed(round) },
        );
      }),
    );
  });
});

describe('a late outcome', () => {
  it('is the first to arrive, resumes nothing, and reaches the model on its next step', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    await chat.stop();
    expect(await call.complete({ status: 'failed', error: 'declined' })).toMatchObject(
      refusal(409, 'operation_cancelled'),
    );
    await call.complete(completed('second'));
    expect((await chat.get()).run.status).toBe('stopped');
    await chat.send('Did it work?');
    await chat.reach('completed');
    const lateOutcome = { status: 'failed', error: 'declined' };
    expect((await chat.toolParts())[0]?.lateOutcome).toEqual(lateOutcome);
    expect(JSON.parse(resultsIn(chat.requests[1])[0]!)).toMatchObject({
      error: { code: 'operation_cancelled' },
      lateOutcome,
    });
  });

  it('can be the answer to a call that was in flight', async () => {
    const answer = gate();
    const call = app.call({ answer: () => answer.passed.then(() => ({ body: { receipt: 7 } })) });
    const chat = await world.chat([[call]]);
    await call.sent();
    await chat.stop();
    answer.open();
    await expect.poll(async () => (await chat.toolParts())[0]?.lateOutcome).toEqual(completed({ receipt: 7 }));
  });
});

describe('steer', () => {
  it('cancels what is pending, and the same run goes on with the message', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    expect(await chat.send('Instead…', { whenBusy: 'steer' })).toEqual({
      runId: chat.runId,
      steered: true,
      queued: false,
    });
    expect((await chat.reach('completed')).run.id).toBe(chat.runId);
    expect(lastText(chat)).toBe('Instead…');
    expect(await world.notice(call)).toMatchObject({ reason: 'steered' });
  });

  it('cuts a streaming step short', async () => {
    const { chat, hungUp } = await midSentence();
    await chat.send('Shorter', { whenBusy: 'steer' });
    await hungUp;
    await chat.reach('completed');
    expect(await transcript(chat)).toEqual(['Well, ', 'Shorter', 'Done.']);
  });
});

describe('the queue', () => {
  it('starts a run for each message in turn, without the withdrawn one', async () => {
    const call = app.call();
    const chat = await world.parked([call]);
    const { conversationId } = chat;
    const messageId = randomUUID();
    expect(await chat.send('One')).toEqual({ runId: chat.runId, steered: false, queued: true });
    await chat.send('Never mind', { messageId });
    await chat.send('Two');
    await runs.withdraw.mutate({ conversationId, messageId });
    await chat.send('Never mind', { messageId });
    expect((await chat.get()).queued).toMatchObject([{ text: 'One', held: false }, { text: 'Two' }]);

    await call.complete(completed());
    await expect.poll(() => transcript(chat)).toEqual(['completed', 'Done.', 'One', 'Done.', 'Two', 'Done.']);
    expect((await chat.get()).queued).toEqual([]);
  });

  it('is held after a stop, through later runs, until the user sends it', async () => {
    const chat = await world.parked([app.call()]);
    const queued = { conversationId: chat.conversationId, messageId: randomUUID() };
    await chat.send('Later', queued);
    await chat.stop();
    await chat.send('Something else');
    expect((await chat.reach('completed')).queued).toMatchObject([{ text: 'Later', held: true }]);

    const sent = await runs.sendQueued.mutate(queued);
    expect(await runs.sendQueued.mutate(queued)).toEqual(sent);
    await chat.reach('completed');
    expect(await transcript(chat)).toEqual(['cancelled', 'Something else', 'Done.', 'Later', 'Done.']);
    await expect(runs.withdraw.mutate(queued)).rejects.toMatchObject(apiError('CONFLICT'));
  });

  it('steers with a message that is sent now', async () => {
    const chat = await world.parked([app.call()]);
    const queued = { conversationId: chat.conversationId, messageId: randomUUID() };
    await chat.send('Now', queued);
    expect(await runs.sendQueued.mutate(queued)).toMatchObject({ runId: chat.runId, steered: true });
    await chat.reach('completed');
    expect(await transcript(chat)).toEqual(['cancelled', 'Now', 'Done.']);
  });
});

describe('a repeated messageId', () => {
  it('changes nothing, even in a race to start the conversation', async () => {
    const message = {
      conversationId: randomUUID(),
      messageId: randomUUID(),
      text: 'Hello',
      whenBusy: 'steer' as const,
    };
    const replies = await Promise.all(Array.from({ length: 8 }, () => runs.send.mutate(message)));
    expect(new Set(replies.map((reply) => JSON.stringify(reply))).size).toBe(1);
    await expect
      .poll(async () => (await world.admin.conversations.get.query(message)).messages.map(({ role }) => role))
      .toEqual(['user', 'assistant']);
  });
});
