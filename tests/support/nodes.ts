import { spawn } from 'node:child_process';
import { once } from 'node:events';
import pino from 'pino';
import { readConfig } from '../../server/config';
import { freePort } from '../../server/free-port';
import { startNode } from '../../server/node';
import { packageRoot } from '../../server/package-root';
import { until } from './until';

export type Settings = Record<string, string>;

/** A node in this process, with no pages. */
export async function startLocalNode(settings: Settings) {
  const config = readConfig({ PORT: String(await freePort()), ...settings });
  const logs: string[] = [];
  const write = (line: string) => {
    logs.push(line);
    if (line.startsWith('{"level":50') && line.includes('"err"')) console.error(line);
  };
  const log = pino({ level: config.logLevel }, { write });
  const node = await startNode({
    config,
    secret: config.secret!,
    databaseUrl: config.databaseUrl!,
    log,
    soleNode: false,
  });
  let closing: Promise<void> | undefined;
  return {
    url: `http://127.0.0.1:${config.port}`,
    logs,
    services: node.services,
    close: () => (closing ??= node.close()),
  };
}

/** The built product in a process of its own, for tests that signal it. Pass the same `PORT` to restart it. */
export async function startNodeProcess(settings: Settings) {
  const port = settings.PORT ?? String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const env = { ...process.env, FERMATA_EXAMPLES: '0', ...settings, PORT: port };
  const child = spawn(process.execPath, ['dist/cli.js'], { cwd: packageRoot, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const logs: string[] = [];
  for (const output of [child.stdout, child.stderr]) output.on('data', (chunk) => logs.push(String(chunk)));
  const exited = once(child, 'exit');
  await until(
    'the node to start',
    async () => {
      if (child.exitCode !== null) throw new Error(`The node exited: ${logs.join('')}`);
      return fetch(`${url}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      );
    },
    60_000,
  );
  return {
    url,
    port,
    logs,
    exited,
    signal: (name: NodeJS.Signals) => void child.kill(name),
    /** Kills it. */
    async close() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
