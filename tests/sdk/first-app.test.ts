import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { until } from '../support/until';
import { press, say, startDemoWorld } from './demo';
import { openTerminal, readDoc } from './doc';

const world = await startDemoWorld();
afterAll(() => world.close());

const doc = readDoc('first-app.md');

test('the page shows the starter as it is', () => {
  expect(doc.block('server.js')).toBe(readFileSync('sdk/starter/server.js', 'utf8'));
});

test('a reader who follows the page gets what it promises', async () => {
  const terminal = await openTerminal(world);
  const [init, install, start] = doc.block('start.sh').split('\n') as [string, string, string];
  const [ask, order] = doc.messages as [string, string];
  const manifestFile = `${terminal.cwd}/my-app/manifest.yaml`;

  await terminal.run(init);
  const manifest = terminal.onFreePort(readFileSync(manifestFile, 'utf8'));
  writeFileSync(manifestFile, manifest);
  await terminal.run(install);
  const first = await terminal.start(start);
  const asking = await say(world, ask);
  const card = await asking.pending();
  expect(card.data).toMatchObject({ kind: 'approval', title: 'Ship it?' });
  await first.kill();

  const tool = doc.block('manifest.yaml').replace(/^(?=.)/gm, '    ');
  writeFileSync(manifestFile, manifest.replace('  tools:\n', `  tools:\n${tool}`));
  appendFileSync(`${terminal.cwd}/my-app/server.js`, doc.block('more.js'));
  writeFileSync(`${terminal.cwd}/my-app/finish.js`, doc.block('finish.js'));
  const app = await terminal.start(start);
  await terminal.run(install);

  expect((await press(world, card, '/actions/approve')).status).toBe(200);
  expect((await asking.settled()).result).toEqual({ approved: true });

  async function print() {
    const chat = await say(world, order);
    const { operationId } = await chat.pending();
    const finish = await until('the command', () => new RegExp(`node .*${operationId}`).exec(app.output)?.[0]);
    return { chat, finish };
  }

  const printing = await print();
  expect(await terminal.run(printing.finish)).toBe('Done.\n');
  expect((await printing.chat.settled()).result).toEqual({ tray: 2 });
  expect(await terminal.run(printing.finish)).toBe('Already done.\n');

  const stopped = await print();
  await stopped.chat.stop();
  await expect.poll(() => app.output).toContain('ended: stopped');
  expect(await terminal.run(stopped.finish)).toBe('Too late: cancelled.\n');
  expect((await stopped.chat.callsOnce('stopped'))[0]?.lateOutcome).toMatchObject({ result: { tray: 2 } });
});
