import { describe, it } from 'vitest';
import { defer } from '../../support/mock-app';
import { resultsIn } from '../../support/mock-model';
import { gate, until } from '../../support/until';
import { completed } from '../../support/world';
import { adminOf, answers, never, ownWorld } from '../support/worlds';

describe.concurrent('a node', () => {
  it('that is killed while waiting, resuming, invoking and delivering a notice loses none of them', async (context) => {
    const { expect } = context;
    const { world, app } = await ownWorld(context);
    const victim = await world.addNodeProcess();
    await world.node.close();
    const [api, { url }] = [adminOf(victim), victim];

    const [waits, resumes, invoked, stopped] = [app.call(), app.call(), app.call({ answer: never }), app.call()];
    const waiting = await world.parked([waits], { api });
    const resuming = await world.parked([resumes], {
      api,
      beforeReply: (count, { say }) => count === 2 && (say('Half an answer'), never()),
    });
    expect((await resumes.complete(completed('paid'), { url })).status).toBe(200);
    await until('the resumed step', () => resuming.requests.length === 2);
    const invoking = await world.chat([[invoked]], { api });
    await invoked.sent();
    world.backend.behaviour.noticeStatus = never;
    await (await world.parked([stopped], { api })).stop();
    const { id: noticeId } = await world.notice(stopped);

    await victim.close();
    world.backend.behaviour.noticeStatus = () => 200;
    await world.addNodeProcess({ PORT: victim.port });

    expect((await waits.complete(completed('approved'), { url })).body).toMatchObject({ replayed: false });
    expect((await resumes.complete(completed('paid'), { url })).body).toMatchObject({ replayed: true });
    for (const chat of [waiting, resuming, invoking]) await chat.reach('completed');
    expect(resultsIn(waiting.requests.at(-1))).toEqual(['"approved"']);
    expect(resultsIn(resuming.requests.at(-1))).toEqual(['"paid"']);
    expect(await answers(resuming)).toEqual(['Done.']);

    expect(invoked.invocations).toHaveLength(1);
    expect(await invoking.toolParts()).toMatchObject([{ error: { code: 'tool_interrupted' } }]);
    expect(await world.notice(invoked)).toMatchObject({ reason: 'interrupted' });
    expect((await invoked.complete(completed('done anyway'), { url })).body.code).toBe('operation_cancelled');
    expect(await invoking.toolParts()).toMatchObject([{ lateOutcome: { result: 'done anyway' } }]);
    await until('the notice to come again', () => world.backend.notices.filter(({ id }) => id === noticeId)[1]);
  });

  it('that is frozen loses its runs, and writes nothing for them when it wakes', async (context) => {
    const { expect } = context;
    const { world, app } = await ownWorld(context);
    const sleeper = await world.addNodeProcess();
    const [frozen, awake] = [gate(), gate()];

    const payment = app.call({ answer: () => ({ body: 1 }) });
    const stepping = await world.chat([[payment]], {
      api: adminOf(sleeper),
      // The run is still running, on the other node, when the first attempt's node wakes with a whole step in hand.
      beforeReply: (count) => (count === 1 ? frozen.passed : count === 3 && awake.passed),
    });
    const slow = app.call({ answer: () => frozen.passed.then(() => defer({ operationId: 'stale' })) });
    const invoking = await world.chat([[slow]], { api: adminOf(sleeper) });
    await Promise.all([slow.sent(), until('the first attempt', () => stepping.requests.length === 1)]);

    sleeper.signal('SIGSTOP');
    frozen.open();
    stepping.api = invoking.api = world.admin;
    await until('the run to move on', () => stepping.requests.length === 3);
    const before = await invoking.reach('completed');

    sleeper.signal('SIGCONT');
    await until('the stale answer to be turned down', () => sleeper.logs.join('').includes('"answer":"unchanged"'));
    await (await world.chat([], { api: adminOf(sleeper) })).reach('completed');
    awake.open();
    await stepping.reach('completed');
    expect(payment.invocations).toHaveLength(1);
    expect(await stepping.toolParts()).toHaveLength(1);
    expect(await answers(stepping)).toEqual(['Done.']);
    expect(await invoking.get()).toEqual(before);
  });

  it('that gets SIGTERM hands its steps over, and sees its calls in flight through', async (context) => {
    const { expect } = context;
    const { world, app } = await ownWorld(context);
    const leaver = await world.addNodeProcess();
    const answer = gate();
    const inFlight = app.call({
      operationId: 'a',
      answer: () => answer.passed.then(() => defer({ operationId: 'a' })),
    });
    const invoking = await world.chat([[inFlight]], { api: adminOf(leaver) });
    const stepping = await world.chat([], { api: adminOf(leaver), beforeReply: (count) => count === 1 && never() });
    await Promise.all([inFlight.sent(), until('the step', () => stepping.requests.length === 1)]);
    stepping.api = invoking.api = world.admin;

    leaver.signal('SIGTERM');
    await until('the health check to fail', async () => (await fetch(`${leaver.url}/healthz`)).status === 503);
    await stepping.reach('completed');
    expect((await inFlight.exchange({ jobId: 'job' }, { url: leaver.url })).status).toBe(200);
    answer.open();
    expect(await leaver.exited).toEqual([0, null]);

    expect((await inFlight.complete(completed(1))).status).toBe(200);
    await invoking.reach('completed');
    expect(inFlight.invocations).toHaveLength(1);
  });
});
