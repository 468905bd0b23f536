import { describe, it } from 'vitest';
import type { PendingToolResult } from '../../../server/conversations/types';
import { subscribe } from '../../support/clients';
import { defer } from '../../support/mock-app';
import { resultsIn } from '../../support/mock-model';
import { gate, until } from '../../support/until';
import { ADMIN_KEY, completed } from '../../support/world';
import { startOwnDatabase } from '../support/own-database';
import { adminOf, answers, ownWorld } from '../support/worlds';

describe.concurrent('when the database goes away', () => {
  it('callers get 503 with Retry-After, and then everything goes on by itself', async (context) => {
    const { expect } = context;
    const database = await startOwnDatabase();
    context.onTestFinished(() => database.close());
    const { world, app } = await ownWorld(context, { DATABASE_URL: database.url });
    const node = await world.addNodeProcess({ FERMATA_LOG_LEVEL: 'debug' });
    await world.node.close();
    const [api, { url }] = [adminOf(node), node];
    const away = gate();

    const [waits, stopped, stoppedLater] = [app.call(), app.call(), app.call()];
    const answering = app.call({ answer: () => away.passed.then(() => defer({ operationId: 'answered' })) });
    const waiting = await world.parked([waits], { api });
    const { conversationId } = waiting;
    const panel = subscribe<PendingToolResult[]>(url, ADMIN_KEY, 'composer.pendingToolResults', { conversationId });
    const invoking = await world.chat([[answering]], { api });
    const stepping = await world.chat([], { api, beforeReply: () => away.passed });
    world.backend.behaviour.noticeStatus = () => away.passed.then(() => 500);
    await (await world.parked([stopped], { api })).stop();
    const { id: noticeId } = await world.notice(stopped);
    await until('all to be under way', () => panel.values[0] && answering.invocations[0] && stepping.requests[0]);

    await database.stop('immediate');
    away.open();
    await until('the notice to fail', () => node.logs.join('').includes('Failed task'));
    world.backend.behaviour.noticeStatus = () => 200;

    const headers = { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' };
    const input = encodeURIComponent(JSON.stringify({ 0: { conversationId } }));
    const refusals = await Promise.all([
      waits.complete(completed('approved'), { url }),
      waits.status({ url }),
      waits.exchange({ jobId: 'job' }, { url }),
      fetch(`${url}/healthz`),
      fetch(`${url}/metrics`, { headers }),
      fetch(`${url}/api/trpc/runs.stop`, { method: 'POST', headers, body: JSON.stringify({ conversationId }) }),
      fetch(`${url}/api/trpc/conversations.get?batch=1&input=${input}`, { headers }),
    ]);
    expect(refusals.map((reply) => [reply.status, reply.headers.get('retry-after')])).toEqual(
      refusals.map(() => [503, '1']),
    );

    await database.start();
    await until('the completion to be taken', async () => {
      return (await waits.complete(completed('approved'), { url })).status === 200;
    });
    await Promise.all([waiting.reach('completed'), invoking.reach('waiting'), stepping.reach('completed')]);
    expect(resultsIn(waiting.requests.at(-1))).toEqual(['"approved"']);
    expect(await answers(stepping)).toEqual(['Done.']);
    await until('the open subscription to catch up', () => panel.values.at(-1)?.length === 0);
    expect(panel.ended).toBe(false);

    await until('the notice to come again', () => world.backend.notices.filter(({ id }) => id === noticeId)[1]);
    await (await world.parked([stoppedLater], { api })).stop();
    expect(await world.notice(stoppedLater)).toMatchObject({ reason: 'stopped' });
  });
});
