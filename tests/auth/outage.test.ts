import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import pg from 'pg';
import { expect, it } from 'vitest';
import { operatorKey } from '../../server/auth/operator-key';
import { createDatabase } from '../support/database';
import { until } from '../support/until';
import { ADMIN_KEY, startWorld } from '../support/world';
import { Browser, invite, join, PASSWORD } from './support';

/** A way to the database that can be cut without troubling other tests. */
async function startCable(databaseUrl: string) {
  const { host, port } = new pg.Client(databaseUrl);
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    sockets.add(near);
    pipeline(near, connect(`${host}/.s.PGSQL.${port}`), near, () => sockets.delete(near));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const ownPort = (server.address() as AddressInfo).port;
  const url = new URL(databaseUrl);
  url.search = `host=127.0.0.1&port=${ownPort}`;
  return {
    url: url.href,
    mend: () => once(server.listen(ownPort, '127.0.0.1'), 'listening'),
    cut() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

it('answers 503 while the database is away, and signs nobody out', async ({ onTestFinished }) => {
  const databaseUrl = await createDatabase();
  const cable = await startCable(databaseUrl);
  const world = await startWorld({ DATABASE_URL: cable.url });
  onTestFinished(() => world.close().then(() => cable.cut()));
  const [{ userId, email, browser }, { token }] = await Promise.all([join(world), invite(world)]);
  const socket = await browser.socket();

  // One request is caught inside its transaction, waiting for a row.
  const blocker = new pg.Client(databaseUrl);
  await blocker.connect();
  await blocker.query('BEGIN; SELECT FROM sign_in_links FOR UPDATE');
  const caught = new Browser(world.url).auth('link', { token });
  const blocked = 'SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))';
  await until('the request to wait', async () => (await blocker.query(blocked)).rowCount);

  cable.cut();
  const replies = await Promise.all([
    caught,
    browser.query(),
    browser.query({ authorization: `Bearer ${ADMIN_KEY}` }),
    browser.query({ authorization: `Bearer ${operatorKey(world.settings.FERMATA_SECRET)}` }),
    browser.auth('sign-in', { email, password: PASSWORD }),
    browser.auth('link', { token }),
    browser.auth('account', { email, currentPassword: PASSWORD }),
    browser.auth('sign-out'),
  ]);
  expect(replies.map(({ status, headers }) => [status, headers['retry-after']])).toEqual(Array(8).fill([503, '1']));
  world.services.hub.deliver('access');
  await until('a check to fail', () => world.node.logs.some((line) => line.includes('who still has access')));

  await Promise.all([blocker.end(), cable.mend()]);
  expect(await browser.me()).toMatchObject({ userId });
  expect((await new Browser(world.url).auth('link', { token })).status).toBe(200);
  expect(socket.readyState).toBe(socket.OPEN);
});
