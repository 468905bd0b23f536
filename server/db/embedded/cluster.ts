import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFile, mkdtemp, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { childSettings, handOver, pathForChild, type Account } from './account';

export const SUPERUSER = 'fermata';
export const PASSWORD_FILE = 'fermata-password';
const STAGING_PREFIX = 'postgres-new-';

/** Written once, so that an operator can change it. */
const TUNING = `
max_connections = 200
shared_buffers = 256MB
work_mem = 16MB
random_page_cost = 1.1
jit = off
timezone = 'UTC'
max_logical_replication_workers = 0
`;

/** Text sorts by code point, which no system upgrade can change, while case folding knows every script. */
const LOCALE = ['--locale=C', `--lc-ctype=${process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'}`];

async function runInitdb(binaries: string, staging: string, account: Account): Promise<void> {
  const folder = await open(staging);
  const path = pathForChild(staging, account);
  const options = [`--username=${SUPERUSER}`, `--pwfile=${path}/${PASSWORD_FILE}`, '--auth=scram-sha-256'];
  const initdb = spawn(join(binaries, 'initdb'), ['-D', `${path}/cluster`, '--encoding=UTF8', ...LOCALE, ...options], {
    ...childSettings,
    ...account,
    stdio: ['ignore', 'ignore', 'pipe', folder.fd],
  });
  const [errors] = await Promise.all([initdb.stderr && text(initdb.stderr), once(initdb, 'exit'), folder.close()]);
  if (initdb.exitCode !== 0) throw new Error(`The embedded database could not be created: ${errors}`);
}

/** Builds the cluster beside its place and then moves it in, so that an interrupted first start leaves no half of one. */
export async function createCluster(cluster: string, binaries: string, account: Account): Promise<void> {
  const dataDir = dirname(cluster);
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(STAGING_PREFIX)) await rm(join(dataDir, name), { recursive: true, maxRetries: 10 });
  }
  const staging = await mkdtemp(join(dataDir, STAGING_PREFIX));
  await writeFile(join(staging, PASSWORD_FILE), randomBytes(24).toString('hex'), { mode: 0o600, flush: true });
  handOver(staging, account);
  await runInitdb(binaries, staging, account);
  await appendFile(join(staging, 'cluster/postgresql.conf'), TUNING, { flush: true });
  await rename(join(staging, PASSWORD_FILE), join(staging, 'cluster', PASSWORD_FILE));
  await rename(join(staging, 'cluster'), cluster);
  await rm(staging, { recursive: true });
  // Commits are only as durable as the name of their folder.
  const parent = await open(dataDir);
  await parent.sync();
  await parent.close();
}
