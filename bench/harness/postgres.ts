import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { startEmbeddedDatabase } from '../../server/db/embedded';
import { freePort } from '../../server/free-port';
import { Program } from './program';
import type { Scope } from './scope';
import { quantile, timed } from './statistics';

export type Database = {
  /** For the system, through the delay if there is one. */
  url: string;
  /** For the driver, never delayed. */
  client: pg.Client;
};

export type Postgres = {
  pid: number;
  version: string;
  /** Of `SELECT 1`, as the systems see it. */
  roundTripMs: number;
  createDatabase(name: string): Promise<Database>;
};

export function postmasterPid(dataDir: string): number {
  return parseInt(readFileSync(join(dataDir, 'postgres/postmaster.pid'), 'utf8'));
}

export async function connect(scope: Scope, url: string): Promise<pg.Client> {
  const client = new pg.Client(url);
  await client.connect();
  scope.defer(() => client.end());
  return client;
}

export async function count(client: pg.Client, sql: string, values?: unknown[]): Promise<number> {
  return Number((await client.query<{ count: string }>(sql, values)).rows[0]?.count);
}

async function delayed(scope: Scope, direct: string, delayMs: number): Promise<string> {
  const url = new URL(direct);
  const folder = url.searchParams.get('host');
  const target = folder ? join(folder, `.s.PGSQL.${url.port}`) : url.port;
  url.searchParams.delete('host');
  url.host = `127.0.0.1:${await freePort()}`;
  const script = fileURLToPath(new URL('delay-proxy.ts', import.meta.url));
  const command = [process.execPath, '--import', import.meta.resolve('tsx'), script, url.port, target, `${delayMs}`];
  const proxy = new Program(scope, command);
  await proxy.ready(() => Promise.resolve(proxy.output.includes('listening')));
  return url.href;
}

function withDatabase(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** The server that Fermata runs for its users, with the same settings for every system. */
export async function startPostgres(scope: Scope, delayMs = 0): Promise<Postgres> {
  const server = await startEmbeddedDatabase(scope.folder);
  scope.defer(() => server.stop());
  const url = delayMs > 0 ? await delayed(scope, server.url, delayMs) : server.url;
  const client = await connect(scope, url);
  const show = async (name: string): Promise<string | undefined> =>
    (await client.query<Record<string, string>>(`SHOW ${name}`)).rows[0]?.[name];
  for (const name of ['fsync', 'synchronous_commit']) {
    if ((await show(name)) !== 'on') throw new Error(`PostgreSQL runs without ${name}.`);
  }
  const roundTrips: number[] = [];
  while (roundTrips.length < 100) roundTrips.push(await timed(() => client.query('SELECT 1')));

  return {
    pid: postmasterPid(scope.folder),
    version: (await show('server_version'))?.split(' ')[0] ?? '',
    roundTripMs: quantile(roundTrips, 0.5),
    async createDatabase(name) {
      await client.query(`CREATE DATABASE ${name}`);
      return { url: withDatabase(url, name), client: await connect(scope, withDatabase(server.url, name)) };
    },
  };
}
