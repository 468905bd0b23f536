import { describe, it, type TestContext } from 'vitest';
import type { PendingToolResult, WaitingOnYou } from '../../../server/conversations/types';
import { subscribe } from '../../support/clients';
import { query } from '../../support/database';
import { resultsIn } from '../../support/mock-model';
import { until } from '../../support/until';
import { ADMIN_KEY, completed } from '../../support/world';
import { startDatabaseProxy } from '../support/database-proxy';
import { adminOf, answers, never, ownWorld } from '../support/worlds';

/** Under the 30 s after which a subscription reads again whatever it has heard. */
const BEFORE_BACKSTOP_MS = 25_000;

async function worldWithFarNode(context: TestContext) {
  const { world, app } = await ownWorld(context);
  const proxy = await startDatabaseProxy(world.settings.DATABASE_URL);
  const far = await world.addNode({ DATABASE_URL: proxy.url });
  await until('the far node to listen', proxy.isListenedThrough);
  return { world, app, proxy, url: far.url, api: adminOf(far) };
}

describe.concurrent('a commit whose reply is lost', () => {
  it('gets a 503 for a completion, is replayed, is announced, and resumes the run once', async (context) => {
    const { expect } = context;
    const { world, app, proxy, url } = await worldWithFarNode(context);
    const [first, last] = [app.call(), app.call()];
    const chat = await world.parked([first, last]);
    const list = world.subscribe<WaitingOnYou>('composer.waitingOnYou');
    await until('the list', () => list.values.at(-1)?.total === 2);

    for (const [call, left] of [[first, 1] as const, [last, 0] as const]) {
      void proxy.loseReplyTo('complete_operation');
      expect((await call.complete(completed(left), { url })).body.code).toBe('unavailable');
      expect((await call.complete(completed(left), { url })).body).toMatchObject({ replayed: true });
      await until('the list to shrink', () => list.values.at(-1)?.total === left, BEFORE_BACKSTOP_MS);
    }
    await chat.reach('completed');
    expect(chat.requests.map(resultsIn)).toEqual([[], ['1', '0']]);
  });

  it('still sends the calls of a step, once, registers them, and stores each step once', async (context) => {
    const { expect } = context;
    const { world, app, proxy, url, api } = await worldWithFarNode(context);
    const call = app.call();
    const lost = proxy.loseReplyTo('finish_step').then(() => proxy.loseReplyTo('register_operation'));
    const chat = await world.parked([call], { api });
    await lost;

    const lostAgain = proxy.loseReplyTo('finish_step');
    expect((await call.complete(completed(1), { url })).status).toBe(200);
    await lostAgain;
    await chat.reach('completed');
    expect(call.invocations).toHaveLength(1);
    expect(await answers(chat)).toEqual(['Done.']);
  });

  it('does not leave a notice locked by a live worker that never got it', async (context) => {
    const { world, app } = await ownWorld(context);
    world.backend.behaviour.noticeStatus = never;
    const call = app.call();
    await (await world.parked([call])).stop();
    await world.notice(call);
    await query(
      world.settings.DATABASE_URL,
      `INSERT INTO graphile_worker._private_jobs (task_id, payload, locked_by, locked_at)
       SELECT task_id, jsonb_set(payload::jsonb, '{event,id}', '"evt_stranded"')::json, locked_by, now() - interval '1 minute'
       FROM graphile_worker._private_jobs`,
    );
    await context.expect.poll(() => world.backend.notices.map(({ id }) => id)).toContain('evt_stranded');
  });
});

describe.concurrent('a NOTIFY that is lost', () => {
  it('only delays a subscriber, and the stop of a stream, on another node', async (context) => {
    const { world, app, proxy, url, api } = await worldWithFarNode(context);
    const call = app.call();
    const { conversationId } = await world.parked([call]);
    const panel = subscribe<PendingToolResult[]>(url, ADMIN_KEY, 'composer.pendingToolResults', { conversationId });
    let hasHungUp = false;
    const silent = await world.chat([], {
      api,
      beforeReply: (_count, { response }) => (response.on('close', () => (hasHungUp = true)), never()),
    });
    await until('both to be under way', () => panel.values[0] && silent.requests[0]);

    proxy.loseNotifications();
    await call.complete(completed(1));
    await world.admin.runs.stop.mutate({ conversationId: silent.conversationId });
    await until('the far node to notice', () => hasHungUp && panel.values[1], BEFORE_BACKSTOP_MS);
    context.expect(panel.values.map((items) => items.length)).toEqual([1, 0]);
  });
});
