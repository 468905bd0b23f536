import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const SHUTDOWN_MS = 30_000;
const SOCKET = /^\.s\.PGSQL\.\d+$/;
const LOCK = /^(postmaster\.pid|\.s\.PGSQL\.\d+\.lock)$/;

async function accepts(path: string): Promise<boolean> {
  const socket = connect({ path });
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

function interruptServer(cluster: string): void {
  try {
    process.kill(Number.parseInt(readFileSync(join(cluster, 'postmaster.pid'), 'utf8')), 'SIGINT');
  } catch {
    // It has just ended.
  }
}

/**
 * Clears what a killed Fermata, or a backup of a live one, left behind. The caller owns the folder, so a server that
 * still answers is an orphan. A recorded process id alone proves nothing: it may be a zombie's, or another program's.
 */
export async function clearLeftovers(cluster: string): Promise<void> {
  const names = readdirSync(cluster);
  const descriptor = openSync(cluster, 'r');
  // The descriptor keeps a socket's path short enough, however deep the folder lies.
  const folder = process.platform === 'linux' ? `/proc/self/fd/${descriptor}` : cluster;
  try {
    for (const socket of names.filter((name) => SOCKET.test(name))) {
      for (const deadline = Date.now() + SHUTDOWN_MS; await accepts(join(folder, socket)); await sleep(25)) {
        if (Date.now() > deadline) throw new Error(`An earlier PostgreSQL is still running in ${cluster}.`);
        interruptServer(cluster);
      }
    }
  } finally {
    closeSync(descriptor);
  }
  // PostgreSQL still refuses to start while any old process is attached to this folder's shared memory.
  for (const lock of names.filter((name) => LOCK.test(name))) rmSync(join(cluster, lock), { force: true });
}
