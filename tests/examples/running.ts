import { fork } from 'node:child_process';
import { once } from 'node:events';
import { kill } from '../sdk/kill';

/** The examples' process, started as Fermata starts it. */
export async function runExamples(coreUrl: string, dataDir: string) {
  const env = { NODE_ENV: process.env.NODE_ENV, FERMATA_URL: coreUrl, EXAMPLES_DATA_DIR: dataDir };
  const child = fork('examples/main.ts', { execArgv: ['--import', 'tsx'], env });
  const exited = once(child, 'exit');
  const [{ url, appIds }] = (await once(child, 'message')) as [{ url: string; appIds: string[] }];
  return { url, appIds, child, exited, kill: () => kill(child) };
}

/** Submits one of the examples' forms. */
export async function submit(url: string, fields: Record<string, string>) {
  const response = await fetch(url, { method: 'POST', body: new URLSearchParams(fields) });
  return { status: response.status, text: await response.text() };
}
