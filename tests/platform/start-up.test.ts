import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../server/free-port';
import { createDatabase } from '../support/database';
import { fermata, scratchFolder } from './support/cli';
import { startOperation } from './support/operation';
import { descendantsOf, postmasterOf, stillRunning } from './support/processes';
import { ADMIN_KEY, Product, type Settings } from './support/product';

const SECRET = 'test-secret-0123456789abcdef0123456789abcdef';

async function start(settings?: Settings) {
  const product = await Product.create(settings);
  onTestFinished(() => product.close());
  return product.start();
}

const appIds = async ({ admin }: Product) => (await admin.apps.list.query()).map(({ appId }) => appId).sort();

describe('a wrong setting stops start-up with one line that names it', () => {
  async function expectRefusal(name: string, settings: Settings, folder = scratchFolder()) {
    const defaults = { PORT: String(await freePort()), FERMATA_EXAMPLES: '0' };
    const result = await fermata([], folder, { ...defaults, ...settings });
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(new RegExp(`^.*\\b${name}\\b.*\n$`)) });
    return result.stderr;
  }

  it.each([
    ['PORT', { PORT: 'eighty' }],
    ['HOST', { HOST: 'not a host' }],
    ['FERMATA_URL', { FERMATA_URL: 'https://example.com/fermata' }],
    ['FERMATA_SECRET', { DATABASE_URL: 'postgresql://127.0.0.1/unused' }],
    ['FERMATA_ADMIN_KEY', { FERMATA_ADMIN_KEY: 'short' }],
    ['FERMATA_MODEL', { FERMATA_MODEL: 'gpt' }],
    ['FERMATA_MODEL_URL', { FERMATA_MODEL: 'openai-compatible/local' }],
  ])('%s', async (name, settings) => {
    await expectRefusal(name, settings);
  });

  it('a data folder that is a file', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'file'), '');
    await expectRefusal('FERMATA_DATA_DIR', { FERMATA_DATA_DIR: 'file' }, folder);
  });

  it('a port that is taken', async () => {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    await expectRefusal('PORT', { PORT: String((server.address() as AddressInfo).port), FERMATA_EXAMPLES: '1' });
  });

  it('a database that is down, missing or refuses the password, which is not repeated', async () => {
    const real = await createDatabase();
    const down = `postgresql://me:hunter2@127.0.0.1:${await freePort()}/db`;
    for (const DATABASE_URL of [down, real.replace('/test_', '/none_'), real.replace(/:\w+@/, ':hunter2@')]) {
      expect(await expectRefusal('DATABASE_URL', { DATABASE_URL, FERMATA_SECRET: SECRET })).not.toContain('hunter2');
    }
  });

  it('a data folder that another Fermata is using', async () => {
    const product = await start({ FERMATA_EXAMPLES: '0' });
    await expectRefusal('FERMATA_DATA_DIR', {}, product.folder);
    expect((await fetch(`${product.url}/healthz`)).status).toBe(200);
  });
});

it('keeps its data private, prints a link, and logs JSON with no credential in it', async () => {
  const product = await start();
  expect(await (await startOperation(product.admin)).approve(product.url)).toBe('completed');
  expect(statSync(product.dataDir).mode & 0o777).toBe(0o700);
  expect(statSync(join(product.dataDir, 'secret')).mode & 0o777).toBe(0o600);

  const [, token = ''] = new RegExp(`^${product.url}/sign-in#token=(\\S+)$`, 'm').exec(product.stdout) ?? [];
  expect(token).not.toBe('');
  for (const line of product.stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
  const secret = readFileSync(join(product.dataDir, 'secret'), 'utf8').trim();
  for (const credential of [token, secret, ADMIN_KEY]) expect(product.stderr).not.toContain(credential);
});

it('after kill -9 of the node alone, nothing is left running, and a waiting run goes on at the next start', async () => {
  const product = await start();
  const operation = await startOperation(product.admin);
  const children = descendantsOf(product.pid);
  expect(children).toContain(postmasterOf(product.dataDir));
  process.kill(product.pid, 'SIGKILL');
  await expect.poll(() => stillRunning(children)).toEqual([]);
  await product.start();
  expect(await operation.approve(product.url)).toBe('completed');
});

it('starts right after every one of its processes was killed', async () => {
  const product = await start();
  const operation = await startOperation(product.admin);
  spawnSync('kill', ['-KILL', ...[...descendantsOf(product.pid), product.pid].map(String)]);
  await product.start();
  expect(await operation.approve(product.url)).toBe('completed');
});

it.each(['SIGTERM', 'SIGINT'] as const)('%s to the whole group lets a tool call in flight finish', async (signal) => {
  const product = await start();
  const app = await slowApp(product);
  const conversationId = crypto.randomUUID();
  await product.admin.runs.send.mutate({ conversationId, text: '/call slow {}' });
  const response = await app.called;
  const children = descendantsOf(product.pid);

  const stopped = product.stop(signal);
  await expect.poll(async () => (await fetch(`${product.url}/healthz`)).status).toBe(503);
  response.end('{"answer":42}');
  expect(await stopped).toBe(0);
  await expect.poll(() => stillRunning(children)).toEqual([]);

  await product.start();
  const { messages } = await product.admin.conversations.get.query({ conversationId });
  expect(messages.flatMap(({ parts }) => parts)).toContainEqual(expect.objectContaining({ result: { answer: 42 } }));
});

/** An app whose one tool answers when the test does. */
async function slowApp({ admin }: Product, appId = 'slow') {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const tools = [{ name: 'slow', description: 'Slow.', route: 'POST /slow', inputSchema: { type: 'object' } }];
  const service = { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  await admin.apps.install.mutate({
    manifest: JSON.stringify({ appId, version: '7.0.0', service, contributes: { tools } }),
  });
  return { called: once(server, 'request').then(([, response]) => response as ServerResponse) };
}

it('never replaces someone’s own app with an example, and removes the examples once they are off', async () => {
  const product = await start();
  expect(await appIds(product)).toEqual(['booking', 'expenses', 'login', 'pairing', 'payment', 'report']);
  await slowApp(product, 'expenses');

  await product.restart('SIGTERM');
  expect(await product.admin.apps.list.query()).toContainEqual(
    expect.objectContaining({ appId: 'expenses', version: '7.0.0' }),
  );
  await product.stop();
  await product.start({ FERMATA_EXAMPLES: '0' });
  expect(await appIds(product)).toEqual(['expenses']);
});

it('finds its examples again when their folder, and with it their port, is gone', async () => {
  const product = await start();
  await product.stop();
  rmSync(join(product.dataDir, 'examples'), { recursive: true });
  await product.start();
  expect(await (await startOperation(product.admin)).approve(product.url)).toBe('completed');
});

it('on DATABASE_URL it writes no file and installs no example', async () => {
  const product = await start({ DATABASE_URL: await createDatabase(), FERMATA_SECRET: SECRET });
  expect(await appIds(product)).toEqual([]);
  expect(readdirSync(product.folder)).toEqual([]);
});
