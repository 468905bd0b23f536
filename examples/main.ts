import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { fileStore } from 'fermata-sdk/file-store';
import { allExamples, appIds } from './all';

const { FERMATA_URL = 'http://127.0.0.1:3000', EXAMPLES_DATA_DIR = '.fermata/examples', EXAMPLES_PORT } = process.env;

// Fermata starts this process. Should Fermata be killed, the channel closes and this ends too.
process.on('disconnect', () => process.exit());

const server = createServer();

async function listen(port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Pending cards link to this port, so it is chosen once and kept. */
async function listenWhereBefore(): Promise<number> {
  const settings = fileStore<number>(join(EXAMPLES_DATA_DIR, 'settings'));
  const before = await settings.get('port');
  // The process that this one replaces may need a moment to let go.
  for (let tries = 0; before && tries < 10; tries++) {
    const port = await listen(before).catch(() => sleep(100));
    if (port) return port;
  }
  const port = await listen(0);
  if (before) console.warn(`Port ${before} is taken, so the examples moved to ${port}. Older cards link to ${before}.`);
  await settings.set('port', port);
  return port;
}

const url = `http://127.0.0.1:${await (EXAMPLES_PORT ? listen(Number(EXAMPLES_PORT)) : listenWhereBefore())}`;
const examples = allExamples({ coreUrl: FERMATA_URL, publicUrl: url, dataDir: EXAMPLES_DATA_DIR });
const answer = getRequestListener(examples.fetch, { overrideGlobalObjects: false });
server.on('request', (request, response) => void answer(request, response));

if (process.send) process.send({ url, appIds });
else console.log(`The example apps are at ${url}`);
