import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { connect, type NetConnectOpts } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { socketName } from './address';

const SHUTDOWN_MS = 30_000;

async function accepts(address: NetConnectOpts): Promise<boolean> {
  const socket = connect(address);
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

function interrupt(pid: number): void {
  try {
    process.kill(pid, 'SIGINT');
  } catch {
    // It has just ended.
  }
}

/**
 * Clears what a killed Fermata left behind. The caller owns the folder, so a server that still answers is an orphan.
 * The recorded process id alone proves nothing: after a crash or a reboot it may be a zombie's, or another program's.
 */
export async function clearLeftovers(cluster: string): Promise<void> {
  const pidFile = join(cluster, 'postmaster.pid');
  if (!existsSync(pidFile)) return;
  const [pid = 0, , , port = 0] = readFileSync(pidFile, 'utf8').split('\n').map(Number);
  const folder = openSync(cluster, 'r');
  // The descriptor keeps the socket's path short enough, however deep the folder lies.
  const path = join(process.platform === 'linux' ? `/proc/self/fd/${folder}` : cluster, socketName(port));
  try {
    for (const deadline = Date.now() + SHUTDOWN_MS; await accepts({ path }); await sleep(25)) {
      if (Date.now() > deadline) throw new Error(`An earlier PostgreSQL (process ${pid}) will not leave ${cluster}.`);
      if (pid > 0) interrupt(pid);
    }
  } finally {
    closeSync(folder);
  }
  // PostgreSQL still refuses to start while any old process is attached to this folder's shared memory.
  for (const file of [pidFile, join(cluster, `${socketName(port)}.lock`)]) rmSync(file, { force: true });
}
