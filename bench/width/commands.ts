import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI, settingsFor, startFermata } from '../harness/fermata';
import { environment } from '../harness/program';
import type { Action, Cases } from './case';
import type { World } from './world';

const run = promisify(execFile);

function command({ lab }: World, ...args: string[]): Action {
  const env = environment({ FERMATA_URL: lab.node.url, FERMATA_API_KEY: lab.node.adminKey });
  return () => run(process.execPath, [CLI, ...args], { env, cwd: lab.bench.scope.folder, maxBuffer: Infinity });
}

function newFolder({ lab }: World): string {
  return mkdtempSync(join(lab.bench.scope.folder, 'app-'));
}

function appFolder(world: World): string {
  const folder = newFolder(world);
  const { manifest, files } = world.app('staged');
  for (const [name, text] of Object.entries({ ...files, 'manifest.yaml': manifest }))
    writeFileSync(join(folder, name), text);
  return folder;
}

export const COMMANDS: Cases = {
  '--help': (world) => command(world, '--help'),
  'sign-in-link': (world) => command(world, 'sign-in-link'),
  'apps init': (world) => command(world, 'apps', 'init', newFolder(world)),
  'apps validate': (world) => command(world, 'apps', 'validate', appFolder(world)),
  'apps install': (world) => command(world, 'apps', 'install', appFolder(world), '--env', 'staging'),
  'operations list': (world) => command(world, 'operations', 'list', '--limit', String(world.size.page)),
  'operations show': (world) => command(world, 'operations', 'show', world.stock.settled.operationId),
  'serve [start and stop]':
    ({ lab: { bench, database } }) =>
    async () => {
      const { program } = await startFermata(bench.scope, settingsFor(bench.mocks, database));
      await program.stop('SIGTERM');
    },
};

/** The commands that `--help` lists, at every depth. */
export async function listCommands(parents: string[] = []): Promise<string[]> {
  const { stdout } = await run(process.execPath, [CLI, ...parents, '--help']);
  const listed = stdout.split('\nCommands:\n')[1]?.match(/(?<=^ {2})(?!help\b)[a-z-]+/gm);
  if (!listed) return [parents.join(' ')];
  return (await Promise.all(listed.map((name) => listCommands([...parents, name])))).flat();
}
