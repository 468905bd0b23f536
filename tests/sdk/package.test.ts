import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch';

const PROGRAM = `
import { approvalCard, createApp, type Handle } from 'fermata-sdk';
import { cardSchema } from 'fermata-sdk/cards';
import { fileStore } from 'fermata-sdk/file-store';
import { ERROR_STATUS } from 'fermata-sdk/wire';

const app = createApp({ appId: 'app', coreUrl: 'http://127.0.0.1', store: fileStore<Handle>('handles') });
// @ts-expect-error Were the types missing, a card with no title would pass.
app.tool('ask', (call) => call.defer({ data: approvalCard({}) }));
const response = await app.fetch(new Request('http://127.0.0.1/tools/ask', { method: 'POST' }));
console.log(response.status === ERROR_STATUS.invalid_token, cardSchema.parse(approvalCard({ title: 'Hi' })).kind);
`;

test('the packed SDK installs elsewhere, with its types and two dependencies', { timeout: 180_000 }, async () => {
  const cwd = scratchFolder();
  const run = async (command: string, ...args: string[]) => (await promisify(execFile)(command, args, { cwd })).stdout;
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(cwd, 'main.ts'), PROGRAM);

  await run('npm', 'pack', resolve('sdk'));
  const tarball = readdirSync(cwd).find((name) => name.endsWith('.tgz'));
  await run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`);
  const installed = readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'));
  expect(installed).toEqual(['fermata-sdk', 'jose', 'zod']);

  await run(resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023', 'main.ts');
  expect(await run(process.execPath, 'main.js')).toBe('true approval\n');
});
