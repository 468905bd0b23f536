import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startEmbeddedDatabase, type EmbeddedOptions } from '../../server/db/embedded';
import { databaseAccount } from '../../server/db/embedded/account';
import { findBinaries, installedFolders } from '../../server/db/embedded/binaries';
import { query } from '../support/database';
import { scratchFolder } from './support/cli';
import { descendantsOf, postmasterOf, stillRunning } from './support/processes';

async function start(folder: string, options?: EmbeddedOptions) {
  const database = await startEmbeddedDatabase(folder, options);
  onTestFinished(() => database.stop());
  return database;
}

const keep = (url: string) => query(url, "CREATE TABLE kept AS SELECT 'đã lưu' AS note");
const kept = (url: string) => query(url, 'SELECT note FROM kept').catch(() => []);
const KEPT = [{ note: 'đã lưu' }];

it('runs under a 0700 parent, durably, in UTF-8, with no TCP port and behind a password', async () => {
  const folder = join(scratchFolder(), 'dữ liệu 100%');
  const first = await start(folder);
  await keep(first.url);
  await first.stop();
  writeFileSync(join(folder, 'postgres/postgresql.conf'), 'fsync = off\nsynchronous_commit = off\n', { flag: 'a' });

  const { url } = await start(folder);
  expect(url).toBe(first.url);
  expect(await kept(url)).toEqual(KEPT);
  const [settings] = await query(
    url,
    `SELECT current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit,
       current_setting('server_encoding') AS encoding, current_setting('listen_addresses') AS tcp, lower('ĐÉ') AS folded`,
  );
  expect(settings).toEqual({ fsync: 'on', commit: 'on', encoding: 'UTF8', tcp: '', folded: 'đé' });
  await expect(query(url.replace(/:\w+@/, ':wrong@'), 'SELECT')).rejects.toThrow('password authentication failed');
});

it('uses loopback in a folder too deep for a socket', async () => {
  const { url } = await start(join(scratchFolder(), 'deep'.repeat(30)));
  expect(await query(url, 'SHOW listen_addresses')).toEqual([{ listen_addresses: '127.0.0.1' }]);
});

it('refuses a folder that is in use, and leaves its server alone', async () => {
  const folder = scratchFolder();
  await start(folder);
  const postmaster = postmasterOf(folder);
  await expect(startEmbeddedDatabase(folder)).rejects.toThrow(/^FERMATA_DATA_DIR .* is in use by another Fermata/);
  expect(stillRunning([postmaster])).toEqual([postmaster]);
});

it('starts the server again when it is killed', async () => {
  const folder = scratchFolder();
  const { url } = await start(folder);
  await keep(url);
  const postmaster = postmasterOf(folder);
  const processes = [postmaster, ...descendantsOf(postmaster)];
  process.kill(postmaster, 'SIGKILL');
  await expect.poll(() => stillRunning(processes)).toEqual([]);
  await expect.poll(() => kept(url)).toEqual(KEPT);
});

it('ignores a stale postmaster.pid, even one whose number a live process has since been given', async () => {
  const [folder, other] = [scratchFolder(), scratchFolder()];
  await start(other);
  const first = await start(folder);
  await keep(first.url);
  const pidFile = join(folder, 'postgres/postmaster.pid');
  const stale = readFileSync(pidFile, 'utf8').replace(/^\d+/, String(postmasterOf(other)));
  await first.stop();
  writeFileSync(pidFile, stale);

  expect(await kept((await start(folder)).url)).toEqual(KEPT);
  expect(stillRunning([postmasterOf(other)])).toHaveLength(1);
});

it('replaces a server that was left running in its folder', async () => {
  const folder = scratchFolder();
  execFileSync('chmod', ['711', folder]);
  const first = await start(folder);
  await keep(first.url);
  await first.stop();
  const account = databaseAccount();
  const cluster = join(folder, 'postgres');
  const options = ['-D', cluster, '-o', "-k . -h '' -p 5432", '-l', join(cluster, 'orphan.log'), 'start'];
  execFileSync(join(findBinaries(installedFolders(), account), 'pg_ctl'), options, { ...account, cwd: '/' });
  const orphan = postmasterOf(folder);

  expect(await kept((await start(folder)).url)).toEqual(KEPT);
  await expect.poll(() => stillRunning([orphan])).toEqual([]);
});

it('starts afresh after a first start that was cut short', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'postgres-new-abc123/cluster/base'), { recursive: true });
  await start(folder);
  expect(readdirSync(folder).sort()).toEqual(['owner.pipe', 'postgres']);
});

it('opens a copy of its folder, whoever owns the copy', async () => {
  const [folder, elsewhere] = [scratchFolder(), scratchFolder()];
  const first = await start(folder);
  await keep(first.url);
  await first.stop();
  execFileSync('cp', ['-R', folder, join(elsewhere, 'copy')]);
  expect(await kept((await start(join(elsewhere, 'copy'))).url)).toEqual(KEPT);
});

const hasBaseBackup = spawnSync('pg_basebackup', ['--version']).status === 0;

it.runIf(hasBaseBackup)('opens a backup that was taken while it ran, beside the original', async () => {
  const [folder, backup] = [scratchFolder(), scratchFolder()];
  const original = await start(folder);
  await keep(original.url);
  const options = ['--dbname', original.url, '--pgdata', join(backup, 'postgres'), '--checkpoint', 'fast'];
  execFileSync('pg_basebackup', options, { stdio: 'pipe' });
  expect(await kept((await start(backup)).url)).toEqual(KEPT);
  expect(await kept(original.url)).toEqual(KEPT);
});

it('falls back to the packaged server, and keeps to its version once another is installed', async () => {
  const folder = scratchFolder();
  const first = await start(folder, { installed: [] });
  await keep(first.url);
  await first.stop();
  const { url } = await start(folder);
  expect(await kept(url)).toEqual(KEPT);
  expect(await query(url, 'SHOW server_version')).toEqual([{ server_version: expect.stringMatching(/^17\./) }]);
});

it('names the version that an existing folder needs', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'postgres'));
  writeFileSync(join(folder, 'postgres/PG_VERSION'), '99\n');
  await expect(startEmbeddedDatabase(folder)).rejects.toThrow('no PostgreSQL 99 server is installed');
});
