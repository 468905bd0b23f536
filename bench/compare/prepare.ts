import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../server/package-root';

const BENCH = join(packageRoot, 'bench');
/** Installing what the lock file says, whatever a calling npm has set. No package here needs its install script. */
const INSTALL = ['ci', '--prefix', BENCH, '--ignore-scripts', '--no-audit', '--no-fund', '--include=optional'];

export function installPeers(): void {
  const lock = readFileSync(join(BENCH, 'package-lock.json'));
  const stamp = join(BENCH, 'node_modules/.installed-lock');
  if (existsSync(stamp) && readFileSync(stamp).equals(lock)) return;
  console.error('Installing the peers…');
  execFileSync('npm', INSTALL, { stdio: ['ignore', 2, 2] });
  writeFileSync(stamp, lock);
}

export function hasOnlyLoopback(): boolean {
  return Object.keys(networkInterfaces()).join() === 'lo';
}

/**
 * Runs this command again in a network namespace with only loopback, since Restate looks for a newer release even with
 * its telemetry off. Resolves to the exit code.
 */
export async function rerunIsolated(): Promise<number> {
  // Others need a user namespace for it. They keep their own id there, as PostgreSQL refuses to run as root.
  const asUser = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const isolate = [...asUser, '--net', 'sh', '-c', 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', 'sh'];
  const trial = spawnSync('unshare', [...isolate, 'true'], { encoding: 'utf8' });
  if (trial.status !== 0) {
    console.error(
      `The benchmark runs in a network namespace, and could not make one: ${trial.error?.message ?? trial.stderr.trim()}\n` +
        'It needs Linux with `unshare` and `ip`, and either root or unprivileged user namespaces. ' +
        'A container that has no network will do too.',
    );
    return 1;
  }
  const child = spawn('unshare', [...isolate, process.execPath, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
  });
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.on(name, () => child.kill(name));
  await once(child, 'exit');
  return child.exitCode ?? 1;
}
