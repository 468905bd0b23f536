import { build } from 'esbuild';
import { join } from 'node:path';
import { SERVER_BUILD } from '../../../scripts/light-streams';
import { freePort } from '../../../server/free-port';
import { packageRoot } from '../../../server/package-root';
import type { Stage } from '../../harness/drive';
import { send } from '../../harness/http';
import { count } from '../../harness/postgres';
import { Program, type Settings } from '../../harness/program';
import type { Rig, System } from './types';

/** Builds a peer as Fermata is built, so that neither runs through a TypeScript loader, and starts it. */
export async function startPeer(
  { scope, mocks }: Rig,
  name: string,
  settings: Settings,
): Promise<{ node: Program; url: string }> {
  const outfile = join(packageRoot, `bench/dist/${name}.js`);
  const entryPoints = [join(packageRoot, `bench/peers/${name}.ts`)];
  await build({ ...SERVER_BUILD, entryPoints, outfile });
  const port = String(await freePort());
  const all = { PORT: port, MODEL_URL: mocks.modelUrl, APP_URL: mocks.appUrl, ...settings };
  return { node: new Program(scope, [process.execPath, outfile], all), url: `http://127.0.0.1:${port}` };
}

/** `counts` holds a query for each stage, which takes the runs' ids. */
export async function startOnPostgres(rig: Rig, name: string, counts: Record<Stage, string>): Promise<System> {
  const database = await rig.postgres.createDatabase(name);
  const { node, url } = await startPeer(rig, name, { DATABASE_URL: database.url });
  await node.ready(() => send(url, '/'));
  return {
    node,
    store: { database },
    driven: {
      start: ({ key, prompt }) => send(url, '/start', JSON.stringify({ id: key, text: prompt })),
      complete: (run, index) => send(url, `/complete/${run.tokens[index]}`, run.completion(index)),
      count: (stage, runs) => count(database.client, counts[stage], [runs.map(({ key }) => key)]),
    },
  };
}
