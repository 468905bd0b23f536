import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../sdk/scratch';
import { serveFetch } from '../sdk/serve';
import { runExamples } from './running';

test('the process ends with its parent, and moves if its port has been taken', async () => {
  const [coreUrl, dataDir] = [await serveFetch(() => Response.json({})), scratchFolder()];
  const first = await runExamples(coreUrl, dataDir);
  first.child.disconnect();
  expect(await first.exited).toEqual([0, null]);

  const other = createServer().listen(Number(new URL(first.url).port), '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const second = await runExamples(coreUrl, dataDir);
  onTestFinished(second.kill);
  expect(second.url).not.toBe(first.url);
  expect((await fetch(`${second.url}/expenses/health`)).status).toBe(200);
});
