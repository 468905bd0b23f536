import { execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { freePort } from '../../server/free-port';
import { until } from '../support/until';
import { ADMIN_KEY, type World } from '../support/world';
import { kill } from './kill';
import { scratchFolder } from './scratch';

/** A page's code blocks, by the `file=` on their fence. */
export function readDoc(name: string) {
  const text = readFileSync(`docs/${name}`, 'utf8');
  return {
    /** The chat messages that it tells the reader to send. */
    messages: text.match(/\/call [^`\n\\]+}(?=[`\n])/g) ?? [],
    block(file: string) {
      const code = text.split(` file=${file}\n`)[1]?.split(/^```$/m)[0];
      if (!code) throw new Error(`docs/${name} has no block for ${file}.`);
      return code;
    },
  };
}

/** A reader's terminal, in an empty folder. The docs' port is swapped for a free one. */
export async function openTerminal(world: World) {
  const cwd = scratchFolder();
  const port = String(await freePort());
  const { PATH, NODE_ENV } = process.env;
  const env = { PATH, NODE_ENV, FERMATA_URL: world.url, FERMATA_API_KEY: ADMIN_KEY, APP_PORT: port };

  return {
    cwd,
    onFreePort: (text: string) => text.replaceAll('8787', port),

    async run(script: string, more: Record<string, string> = {}) {
      const prelude = 'set -eo pipefail; fermata() { node "$CLI" "$@"; }\n';
      const options = { cwd, env: { ...env, CLI: `${process.cwd()}/dist/cli.js`, ...more } };
      return (await promisify(execFile)('bash', ['-c', prelude + script], options)).stdout;
    },

    /** Starts an app, and waits until it says that it is listening. */
    async start(command: string) {
      const child = spawn('bash', ['-c', `exec ${command}`], { cwd, env });
      const app = { output: '', kill: () => kill(child) };
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (app.output += String(chunk)));
      onTestFinished(app.kill);
      await until(`${command} to listen`, () => {
        if (child.exitCode !== null) throw new Error(app.output);
        return app.output.includes('is listening');
      });
      return app;
    },
  };
}
