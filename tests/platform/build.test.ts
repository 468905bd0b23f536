import { cpSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../server/package-root';
import { launch, scratchFolder } from './support/cli';

/** The real script, over two small steps that note each of their runs. */
function checkout() {
  const root = scratchFolder();
  for (const path of ['scripts/ready', 'scripts/ready.js'])
    cpSync(join(packageRoot, path), join(root, path), { recursive: true });
  const write = (path: string, text: string) => writeFileSync(join(root, path), text);
  const steps = ['one', 'two'].map((name) => {
    const code = `require('assert').notEqual(fs.readFileSync('${name}.txt', 'utf8'), 'broken');
      fs.appendFileSync('runs', '${name} '); fs.writeFileSync('${name}.out', '')`;
    write(`${name}.txt`, 'first');
    return { name, title: name, inputs: [`${name}.txt`], output: `${name}.out`, command: ['--eval', code] };
  });
  write('scripts/ready/steps.js', `export const BUILD_ENV = {}, STEPS = ${JSON.stringify(steps)};`);
  write('scripts/package.json', '{"type":"module"}');
  const ready = async () => (await launch([process.execPath, 'scripts/ready.js'], root).finished).code;
  return { root, write, ready, runs: () => readFileSync(join(root, 'runs'), 'utf8') };
}

it('builds each step once, even for starts at the same moment, and then only what changed or is gone', async () => {
  const { root, write, ready, runs } = checkout();
  expect(await Promise.all([ready(), ready(), ready()])).toEqual([0, 0, 0]);
  write('one.txt', 'first');
  await ready();
  expect(runs()).toBe('one two ');
  write('two.txt', 'second');
  await ready();
  rmSync(join(root, 'one.out'));
  await ready();
  expect(runs()).toBe('one two two one ');
});

it('fails with a step, and tries it again even if its input changes back', async () => {
  const { write, ready, runs } = checkout();
  await ready();
  write('one.txt', 'broken');
  expect(await ready()).toBe(1);
  write('one.txt', 'first');
  expect(await ready()).toBe(0);
  expect(runs()).toBe('one two one ');
});

it('takes over the lock of a build that was killed', async () => {
  const { root, ready } = checkout();
  mkdirSync(join(root, '.build/lock'), { recursive: true });
  utimesSync(join(root, '.build/lock'), 0, 0);
  expect(await ready()).toBe(0);
});

it('the lock file names no registry', () => {
  expect(readFileSync(join(packageRoot, 'package-lock.json'), 'utf8')).not.toMatch(/"resolved": "http/);
});
