import { describe, expect, it } from 'vitest';
import type { ConversationEvent, PendingToolResult } from '../../server/conversations/types';
import { sharedWorld } from '../core/shared-world';
import { subscribe } from '../support/clients';
import { createDatabase, query } from '../support/database';
import { resultsIn } from '../support/mock-model';
import { gate, until } from '../support/until';
import { ADMIN_KEY, completed } from '../support/world';
import { adminOf, answers, never } from './support/worlds';

const { world, app } = await sharedWorld();
const [second, third] = await Promise.all([world.addNode(), world.addNode()]);

describe('several nodes', () => {
  it('start a run on one, complete it on another, and stream it on a third', async () => {
    const [call, finish] = [app.call(), gate()];
    const chat = await world.parked([call], {
      beforeReply: (count, { say }) => count === 2 && (say('It is paid. '), finish.passed),
    });
    const input = { conversationId: chat.conversationId };
    const panel = subscribe<PendingToolResult[]>(third.url, ADMIN_KEY, 'composer.pendingToolResults', input);
    const events = subscribe<ConversationEvent>(third.url, ADMIN_KEY, 'conversations.events', input);
    await until('the first values', () => panel.values[0] && events.values[0]);

    expect((await call.complete(completed('paid'), { url: second.url })).status).toBe(200);
    await expect.poll(() => events.values.at(-1)).toMatchObject({ type: 'text-delta', delta: 'It is paid. ' });
    finish.open();
    await expect.poll(() => events.values.at(-1)).toMatchObject({ type: 'changes', run: { status: 'completed' } });
    expect(panel.values.map((items) => items.length)).toEqual([1, 0]);
  });

  it('abort a silent model stream on one when the run is stopped on another', async () => {
    const hungUp = gate();
    const chat = await world.chat([], {
      api: adminOf(second),
      beforeReply: (_count, { say, response }) => (say('So far'), response.on('close', hungUp.open), never()),
    });
    const events = world.subscribe<ConversationEvent>('conversations.events', { conversationId: chat.conversationId });
    await until('the text to be saved', () => events.values.some(({ type }) => type === 'text-delta'));
    chat.api = adminOf(third);
    await chat.stop();
    await hungUp.passed;
    expect(await answers(chat)).toEqual(['So far']);
  });

  it('never deadlock when completions, stops and messages cross in their batches', async () => {
    const runs = await Promise.all(
      Array.from({ length: 30 }, async () => {
        const calls = [app.call(), app.call()] as const;
        return { calls, chat: await world.parked([...calls]) };
      }),
    );
    // Each node gets the conversations in an order of its own.
    const [firsts, seconds] = await Promise.all([
      Promise.all(runs.map(({ calls }) => calls[0].complete(completed(0)))),
      Promise.all(runs.toReversed().map(({ calls }) => calls[1].complete(completed(1), { url: second.url }))),
      ...runs.toReversed().map(({ chat: { conversationId } }, index) => {
        const commands = adminOf(index % 3 ? third : second).runs;
        const message = { conversationId, text: 'Wait.', whenBusy: index % 4 === 1 ? 'steer' : 'queue' } as const;
        return index % 2 ? commands.send.mutate(message) : commands.stop.mutate({ conversationId });
      }),
    ]);

    for (const [index, { chat }] of runs.entries()) {
      await until('the run to end', async () => ['completed', 'stopped'].includes((await chat.get()).run.status));
      const told = [firsts[index]!, seconds.at(-1 - index)!].map(({ body }) => body.status);
      expect((await chat.toolParts()).map(({ status }) => status)).toEqual(told);
    }
    // A deadlock is retried, so only PostgreSQL's own count would show it.
    const counted = 'SELECT deadlocks::int FROM pg_stat_database WHERE datname = current_database()';
    expect(await query(world.settings.DATABASE_URL, counted)).toEqual([{ deadlocks: 0 }]);
  });

  it('resume a step once, with every result, when its siblings complete on all of them', async () => {
    const urls = [world.url, second.url, third.url];
    const calls = Array.from({ length: 12 }, () => app.call());
    const chat = await world.chat([calls]);
    await Promise.all(
      calls.map((call, index) => call.sent().then(() => call.complete(completed(index), { url: urls[index % 3] }))),
    );
    await chat.reach('completed');
    expect(chat.requests.map(resultsIn)).toEqual([[], calls.map((_call, index) => String(index))]);
  });

  it('can start, and migrate, at the same moment', async () => {
    const DATABASE_URL = await createDatabase();
    const nodes = await Promise.all([1, 2, 3].map(() => world.addNode({ DATABASE_URL })));
    const [first, ...others] = await Promise.all(nodes.map((node) => adminOf(node).session.me.query()));
    expect(others).toEqual([first, first]);
  });
});

describe('/metrics', () => {
  it('is for admins alone', async () => {
    const read = (key?: string) =>
      fetch(`${world.url}/metrics`, { headers: key ? { authorization: `Bearer ${key}` } : {} });
    expect((await read()).status).toBe(401);
    expect((await read((await world.member()).key)).status).toBe(403);
    expect(await (await read(ADMIN_KEY)).text()).toMatch(/^fermata_pending_operations \d+$/m);
  });
});
