import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import pg from 'pg';

/** PostgreSQL's last word on a statement that it has committed. */
const READY_FOR_QUERY = Buffer.from('Z\0\0\0\x05I', 'latin1');

/** A TCP hop between a node and PostgreSQL that can lose what passes through it. */
export async function startDatabaseProxy(databaseUrl: string) {
  const { host, port } = new pg.Client(databaseUrl);
  const listeners = new Set<Socket>();
  const muted = new WeakSet<Socket>();
  let trap: { text: string; sprung: () => void } | undefined;

  const server = createServer({ noDelay: true }, (node) => {
    const database = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
    let onCommit: (() => void) | undefined;
    const cut = () => [node, database].forEach((socket) => socket.destroy());
    for (const socket of [node, database]) socket.on('error', cut).on('close', cut);
    node.on('data', (bytes) => {
      if (bytes.includes('LISTEN fermata_hints')) listeners.add(node);
      if (trap && bytes.includes(trap.text)) [onCommit, trap] = [trap.sprung, undefined];
      database.write(bytes);
    });
    database.on('data', (bytes) => {
      if (!onCommit) return void (muted.has(node) || node.write(bytes));
      if (!bytes.includes(READY_FOR_QUERY)) return;
      cut();
      onCommit();
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const url = new URL(databaseUrl);
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const name of ['host', 'port']) url.searchParams.delete(name);
  return {
    url: url.href,
    /** Lets the next call of a routine commit, and then breaks its connection in place of the reply. */
    loseReplyTo: (routine: string) => new Promise<void>((sprung) => (trap = { text: `["${routine}"`, sprung })),
    isListenedThrough: () => listeners.size > 0,
    /** The connections that are listening now hear nothing more, and are not told so. */
    loseNotifications: () => listeners.forEach((socket) => muted.add(socket)),
  };
}
