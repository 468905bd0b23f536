import { existsSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { until } from '../support/until';
import { press, say, startDemoWorld } from './demo';
import { openTerminal, readDoc } from './doc';
import { serveFetch } from './serve';

const world = await startDemoWorld();
afterAll(() => world.close());

const doc = readDoc('without-sdk.md');
// Debian's python3-jwt is for the system's Python, which a version manager may hide.
const python = process.env.PYTHON ?? (existsSync('/usr/bin/python3') ? '/usr/bin/python3' : 'python3');

test('the flow in curl', async () => {
  const terminal = await openTerminal(world);
  let token = '';
  const appUrl = await serveFetch(({ headers }) => {
    token = headers.get('x-sota-core-token')!;
    return Response.json(JSON.parse(doc.block('deferral.json')));
  });
  writeFileSync(`${terminal.cwd}/manifest.yaml`, doc.block('manifest.yaml').replace('http://127.0.0.1:8787', appUrl));

  const conversationId = (await terminal.run(`${doc.block('start.sh')} echo; printf $CONVERSATION_ID`))
    .split('\n')
    .at(-1)!;
  await until(
    'the wait',
    async () => (await world.admin.conversations.get.query({ conversationId })).run.status === 'waiting',
  );
  const replies = await terminal.run(`{ ${doc.block('exchange.sh')}${doc.block('complete.sh')} } | jq -s`, {
    CORE_TOKEN: token,
  });

  const pending = { status: 'pending', data: { percent: 50 } };
  expect(JSON.parse(replies)).toMatchObject([
    pending,
    pending,
    { operationId: 'refund_17', status: 'completed', replayed: false },
  ]);
  const call = JSON.parse(await terminal.run(doc.block('read.sh'), { CONVERSATION_ID: conversationId }));
  expect(call).toEqual({ state: 'output-available', result: { refunded: true } });
});

test('the app in Python', async () => {
  const terminal = await openTerminal(world);
  writeFileSync(`${terminal.cwd}/app.py`, doc.block('app.py'));
  const first = await terminal.start(`${python} app.py`);
  await world.admin.apps.install.mutate({ manifest: terminal.onFreePort(doc.block('manifest.yaml')) });
  const chat = await say(world, doc.messages[0]!);
  const call = await chat.pending();
  expect(call.data).toMatchObject({ kind: 'approval', title: 'Refund order A-17?' });

  await first.kill();
  await terminal.start(`${python} app.py`);
  const unsigned = await fetch(terminal.onFreePort('http://127.0.0.1:8787/tools/refund'), { method: 'POST' });
  expect(unsigned.status).toBe(401);
  expect((await press(world, call, '/actions/approve', await world.member())).body.code).toBe('unknown_operation');
  expect((await press(world, call, '/actions/approve')).status).toBe(200);
  expect((await chat.settled()).result).toEqual({ refunded: true });
});
