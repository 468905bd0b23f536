import { afterEach, beforeEach, expect, test } from 'vitest';
import { send } from '../../bench/harness/http';
import { Mocks } from '../../bench/harness/mocks';
import type { Run } from '../../bench/harness/run';
import { Scope } from '../../bench/harness/scope';
import { TOOL } from '../../bench/harness/tool';

let scope: Scope;
let mocks: Mocks;
let run: Run;

function askModel(...results: string[]) {
  const messages = [{ role: 'user', content: run.prompt }, ...results.map((content) => ({ role: 'tool', content }))];
  const body = JSON.stringify({ stream: true, messages, tools: [{ function: { name: TOOL.name } }] });
  return mocks.watch(send(mocks.modelUrl.replace('/v1', ''), '/v1/chat/completions', body).then(String));
}

beforeEach(async () => {
  scope = new Scope();
  mocks = await Mocks.start(scope);
  run = mocks.newRun();
  await askModel();
});

afterEach(() => scope.close());

test('the benchmark accepts a second step that holds the outcome, and only once', async () => {
  expect(await askModel(run.completion(0))).toContain('approved');
  await expect(askModel(run.completion(0))).rejects.toThrow('A model step was sent twice.');
});

test.each([
  ['no outcome', () => []],
  ['its outcome twice', () => [run.completion(0), run.completion(0)]],
  ["another run's outcome", () => [mocks.newRun().completion(0)]],
])('the benchmark fails on a second step with %s', async (_name, results) => {
  await expect(askModel(...results())).rejects.toThrow('did not hold each outcome once');
});

test('the benchmark fails on a tool call that is sent twice', async () => {
  const body = JSON.stringify({ body: { input: { key: run.key, index: 0 } } });
  const callApp = () => mocks.watch(send(mocks.appUrl, TOOL.path, body));
  await callApp();
  await expect(callApp()).rejects.toThrow('A tool call was sent twice.');
});
