import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { childSettings, pathForChild, type Account } from './account';
import type { Address } from './address';
import { clearLeftovers } from './leftovers';

export type Launch = { cluster: string; binaries: string; account: Account; address: Address; log?: Logger };
export type Postmaster = { exited: Promise<void>; stop(): Promise<void> };

const LINGERING_BACKEND_MS = 10_000;

/** Given on the command line, where postgresql.conf cannot weaken them. */
const FIXED_SETTINGS = {
  fsync: 'on',
  synchronous_commit: 'on',
  full_page_writes: 'on',
  unix_socket_directories: '.',
  // A failed statement is reported to its caller. Logged here, it would bring users' data along.
  log_min_messages: 'log',
  log_min_error_statement: 'panic',
  log_error_verbosity: 'terse',
  log_checkpoints: 'off',
  log_line_prefix: '',
};

/**
 * The server gets a process group of its own, or Ctrl-C would stop it under a node that is still draining. To end with
 * the node all the same, it leaves a shell reading a pipe that only the node holds, and that closes however the node dies.
 */
const TETHER = 'exec 4<&0; ( (read -r _ <&4; kill -QUIT $$) >/dev/null 2>&1 & ); exec "$@" 4<&- </dev/null';

function spawnPostmaster({ cluster, binaries, account, address, log }: Launch): Promise<Postmaster> {
  const settings = { ...FIXED_SETTINGS, port: address.port, listen_addresses: address.listenAddresses };
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const command = [join(binaries, 'postgres'), '-D', pathForChild(cluster, account), ...options];
  const folder = openSync(cluster, 'r');
  const child = spawn('/bin/sh', ['-c', TETHER, 'fermata-postgres', ...command], {
    ...childSettings,
    ...account,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe', folder],
  });
  closeSync(folder);

  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  function stop(): Promise<void> {
    child.kill('SIGINT');
    return exited;
  }
  return new Promise((resolve, reject) => {
    let startUpLines: string[] | undefined = [];
    child.once('error', reject);
    child.once('close', () => {
      reject(new Error(`The embedded database did not start: ${startUpLines?.join(' ')}`));
    });
    if (!child.stderr) return;
    createInterface(child.stderr).on('line', (line) => {
      const routine = startUpLines !== undefined || child.killed;
      log?.[routine ? 'debug' : 'warn']({ source: 'postgres' }, line);
      startUpLines?.push(line);
      if (!line.includes('ready to accept connections')) return;
      startUpLines = undefined;
      resolve({ exited, stop });
    });
  });
}

/** Resolves once the server takes connections. */
export async function startPostmaster(launch: Launch): Promise<Postmaster> {
  for (const deadline = Date.now() + LINGERING_BACKEND_MS; ; await sleep(50)) {
    await clearLeftovers(launch.cluster);
    try {
      return await spawnPostmaster(launch);
    } catch (error) {
      // The backends of a killed server take a moment to notice.
      if (!String(error).includes('pre-existing shared memory block') || Date.now() > deadline) throw error;
    }
  }
}
