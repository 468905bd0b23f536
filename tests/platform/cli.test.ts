import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { freePort } from '../../server/free-port';
import { fermata, launch, scratchFolder } from './support/cli';
import { startOperation } from './support/operation';
import { ADMIN_KEY, BUILT, Product } from './support/product';

let product: Product;
const here = (...args: string[]) => fermata(args, product.folder);

beforeAll(async () => {
  product = await (await Product.create()).start();
  return () => product.close();
});

function edit(path: string, change: (text: string) => string) {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

async function newApp(name: string) {
  expect((await here('apps', 'init', name)).code).toBe(0);
  return { folder: join(product.folder, name), manifest: join(product.folder, name, 'manifest.yaml') };
}

it('has --help and --version, and exits with 2 on wrong usage', async () => {
  expect(await here('--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect(await here('apps', 'install', '--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--watch'),
  });
  for (const args of [['serv'], ['apps'], ['apps', 'install', '--env', 'moon'], ['operations', 'list', '-n', '0']]) {
    expect(await here(...args)).toMatchObject({ code: 2, stdout: '' });
  }
});

describe('finding Fermata', () => {
  const list = (settings: Record<string, string>, cwd = scratchFolder()) =>
    fermata(['operations', 'list'], cwd, settings);

  it('needs no set-up below its folder, whatever PORT an app’s shell has', async () => {
    const below = join(product.folder, 'some/where');
    mkdirSync(below, { recursive: true });
    expect((await list({ PORT: '1' }, below)).code).toBe(0);
    expect((await list({ FERMATA_URL: product.url }, below)).code).toBe(0);
    expect((await list({ FERMATA_DATA_DIR: product.dataDir })).code).toBe(0);
  });

  it('takes a URL and a key anywhere else', async () => {
    expect((await list({ FERMATA_URL: product.url, FERMATA_API_KEY: ADMIN_KEY })).code).toBe(0);
    const refused = await list({ FERMATA_URL: product.url, FERMATA_API_KEY: 'wrong' });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('refused the key') });
  });

  it('exits with 3 when there is none, and never sends the folder’s key to another address', async () => {
    const FERMATA_URL = `http://127.0.0.1:${await freePort()}`;
    const down = await list({ FERMATA_URL, FERMATA_API_KEY: ADMIN_KEY });
    expect(down).toMatchObject({ code: 3, stderr: `${FERMATA_URL} could not be reached. Is Fermata running?\n` });
    const keyless = await list({ FERMATA_URL }, product.folder);
    expect(keyless).toMatchObject({ code: 3, stderr: expect.stringContaining('FERMATA_API_KEY') });
  });
});

it('prints a sign-in link that works once', async () => {
  const token = new URL((await here('sign-in-link')).stdout.trim()).hash.replace('#token=', '');
  const headers = { origin: product.url, 'content-type': 'application/json' };
  const use = () => fetch(`${product.url}/api/auth/link`, { method: 'POST', headers, body: JSON.stringify({ token }) });
  expect((await use()).ok).toBe(true);
  expect((await use()).ok).toBe(false);
  expect((await here('sign-in-link', 'nobody@example.com')).code).toBe(1);
});

describe('apps', () => {
  it('init, validate and install give a working app, as Windows saves it and in any folder', async () => {
    const { folder, manifest } = await newApp('Đơn hàng mới');
    const port = String(await freePort());
    edit(manifest, (text) => `\uFEFF${text.replaceAll('8787', port).replaceAll('\n', '\r\n')}`);
    expect(existsSync(join(folder, '.gitignore'))).toBe(true);
    expect((await fermata(['apps', 'validate'], folder)).stdout).toMatch(/^don-hang-moi 0.1.0 is valid/);
    expect((await fermata(['apps', 'install'], folder)).stdout).toMatch(/^Installed don-hang-moi 0.1.0 in production/);

    const app = launch([process.execPath, 'server.js'], folder, { APP_PORT: port, FERMATA_URL: product.url });
    await expect.poll(() => app.output.stdout).toContain('listening');
    const operation = await startOperation(product.admin, '/call ask-approval {"question":"Ship it?"}');
    expect(await operation.approve(product.url)).toBe('completed');
  });

  it('init leaves a folder with files alone', async () => {
    const { manifest } = await newApp('taken');
    writeFileSync(manifest, 'mine');
    expect(await here('apps', 'init', 'taken')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not empty'),
    });
    expect(readFileSync(manifest, 'utf8')).toBe('mine');
  });

  it('a wrong manifest gets its field and line', async () => {
    const { folder, manifest } = await newApp('wrong');
    edit(manifest, (text) => text.replace('POST /tools/ask-approval', 'tools'));
    const stderr = expect.stringMatching(/^contributes\.tools\[0\]\.route \(line \d+\) .*\n$/);
    expect(await here('apps', 'validate', folder)).toEqual({ code: 1, stdout: '', stderr });
    expect(await here('apps', 'install', folder, '--env', 'staging')).toEqual({ code: 1, stdout: '', stderr });
  });

  it('--watch installs each change, and outlasts a broken one', async () => {
    const { folder, manifest } = await newApp('watched');
    const { output } = launch([...BUILT, 'apps', 'install', '--watch', '--env', 'development'], folder);
    await expect.poll(() => output.stdout).toContain('watched 0.1.0 in development');
    edit(manifest, (text) => text.replace('version: 0.1.0', 'version: ['));
    await expect.poll(() => output.stderr).toContain('line');
    edit(manifest, (text) => text.replace('version: [', 'version: 0.2.0'));
    await expect.poll(() => output.stdout).toContain('watched 0.2.0 in development');
  });
});

describe('operations', () => {
  it('list and show follow an operation, as text and as JSON', async () => {
    const { operationId, toolCallId, approve } = await startOperation(product.admin);
    expect((await here('operations', 'list', '--status', 'pending')).stdout).toMatch(
      new RegExp(`pending +expenses +production +request-approval +- +${operationId}\n`),
    );
    await approve(product.url);
    const listed = await here('operations', 'list', '--app', 'expenses', '--json');
    expect(JSON.parse(listed.stdout)).toMatchObject([{ operationId, status: 'completed' }]);
    const { stdout } = await here('operations', 'show', operationId);
    expect(stdout).toMatch(new RegExp(`^${operationId}: completed\n[^]*Team dinner[^]*\nTimeline\n`));
    const shown = await here('operations', 'show', toolCallId, '--json');
    expect(JSON.parse(shown.stdout)).toMatchObject({ operationId, input: { amount: 240 } });
    expect(await here('operations', 'show', 'none')).toMatchObject({
      code: 1,
      stderr: 'There is no operation "none".\n',
    });
  });

  it('an app’s text cannot reach the terminal as escape codes, and its numbers keep their digits', async () => {
    const data = '{"id":12345678901234567891,"note":"\\u001b[2J\u009b2J\u202e"}';
    const reply = `{"_sota":{"deferredToolResult":{"operationId":"odd\u202eid","data":${data}}}}`;
    const server = createServer((_request, response) => response.end(reply));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const { folder, manifest } = await newApp('odd');
    const port = String((server.address() as AddressInfo).port);
    edit(
      manifest,
      (text) => `${text.replaceAll('8787', port).replace('name: ask-approval', 'name: odd')}"\\e[2J": 1\n`,
    );
    const installed = await here('apps', 'install', folder);
    const { toolCallId } = await startOperation(product.admin, '/call odd {"question":"?"}');

    const json = await here('operations', 'show', toolCallId, '--json');
    const printed = [installed, json, await here('operations', 'list'), await here('operations', 'show', toolCallId)];
    for (const { stdout, stderr } of printed)
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(json.stdout).toContain('"id": 12345678901234567891');
    expect(JSON.parse(json.stdout)).toMatchObject({
      operationId: 'odd\u202eid',
      data: { note: '\u001b[2J\u009b2J\u202e' },
    });
  });
});
