#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Environment } from '../environment';
import { packageRoot } from '../package-root';
import { EXIT, reportFailure } from './failure';
import type { ListOptions, ShowOptions } from './operations';

// Each action imports what it needs, so that no command waits for another's libraries.

const CONNECTING = `
Commands find the Fermata whose .fermata folder is here or above (or in FERMATA_DATA_DIR).
For any other, set FERMATA_URL and an admin's FERMATA_API_KEY.

Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 3 Fermata could not be reached.`;

const STATUSES = ['pending', 'completed', 'failed', 'cancelled', 'expired', 'refused'];

function environmentOption(): Option {
  return new Option('-e, --env <name>', 'the environment').choices(['development', 'staging', 'production']);
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

async function serve(): Promise<void> {
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  await (await import('../main')).serve({ dev: false });
}

const manifest = readFileSync(join(packageRoot, 'package.json'), 'utf8');
const { version, description } = JSON.parse(manifest) as { version: string; description: string };

const program = new Command('fermata')
  .description(description)
  .version(version, '-v, --version')
  .addHelpText('after', CONNECTING)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

program.command('serve').description('run Fermata, as `fermata` alone does').action(serve);

program
  .command('sign-in-link')
  .description('print a new single-use sign-in link')
  .argument('[email]', 'whose link (default: the first admin)')
  .action(async (email?: string) => (await import('./sign-in-link')).printSignInLink(email));

const apps = program.command('apps').description('create, check and install apps');

apps
  .command('init')
  .description('create a working starter app')
  .argument('[folder]', 'a new or empty folder, which also names the app', 'my-app')
  .action(async (folder: string) => (await import('./apps-init')).initApp(folder));

apps
  .command('validate')
  .description('check an app without installing it')
  .argument('[folder]', 'the folder with manifest.yaml', '.')
  .addOption(environmentOption().default('production'))
  .action(async (folder: string, { env }: { env: Environment }) =>
    (await import('./apps-validate')).validateApp(folder, env),
  );

apps
  .command('install')
  .description('install an app, or upgrade it in place')
  .argument('[folder]', 'the folder with manifest.yaml', '.')
  .addOption(environmentOption().default('production'))
  .option('-w, --watch', 'install it again whenever it changes')
  .action(async (folder: string, { env, watch }: { env: Environment; watch?: true }) => {
    const { installFolder, watchFolder } = await import('./apps-install');
    await (watch ? watchFolder : installFolder)(folder, env);
  });

const operations = program.command('operations').description('see what is waiting, and why');

operations
  .command('list')
  .description('list operations, the newest first')
  .addOption(new Option('-s, --status <status>', 'only those in this status').choices(STATUSES))
  .option('-a, --app <appId>', 'only this app’s')
  .addOption(environmentOption())
  .option('--search <id>', 'an operation, run, conversation or job id')
  .option('-n, --limit <count>', 'how many at most', count, 20)
  .option('--json', 'print a JSON array')
  .action(async (options: ListOptions) => (await import('./operations')).listOperations(options));

operations
  .command('show')
  .description('show one operation, with its timeline')
  .argument('<id>', 'an operation id, or a tool call id')
  .option('-a, --app <appId>', 'whose it is, if several apps use the id')
  .addOption(environmentOption())
  .option('--json', 'print JSON')
  .action(async (id: string, options: ShowOptions) => (await import('./operations')).showOperation(id, options));

// A reader such as `head` may leave early.
process.stdout.on('error', () => undefined);

await (process.argv.length > 2 ? program.parseAsync() : serve()).catch(reportFailure);
