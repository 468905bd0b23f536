import { join } from 'node:path';
import { freePort } from '../../free-port';
import { SUPERUSER } from './cluster';

/** The shortest limit on a socket's path among the systems that we run on (macOS). */
const SOCKET_PATH_BYTES = 103;
const SOCKET_PORT = 5432;

export type Address = { url: string; port: number; listenAddresses: string };

/** A Unix socket in the private folder is both faster and more private than TCP, which is for folders too deep for one. */
export async function chooseAddress(cluster: string, password: string): Promise<Address> {
  const url = (host: string, port: number): string =>
    `postgresql://${SUPERUSER}:${password}@${host}:${port}/postgres?sslmode=disable`;
  if (Buffer.byteLength(join(cluster, `.s.PGSQL.${SOCKET_PORT}`)) <= SOCKET_PATH_BYTES) {
    const socketUrl = `${url('localhost', SOCKET_PORT)}&host=${encodeURIComponent(cluster)}`;
    return { url: socketUrl, port: SOCKET_PORT, listenAddresses: '' };
  }
  const port = await freePort();
  return { url: url('127.0.0.1', port), port, listenAddresses: '127.0.0.1' };
}
