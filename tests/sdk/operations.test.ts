import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import {
  type App,
  AppError,
  type AppToolCall,
  createApp,
  createClient,
  deferral,
  type Handle,
  handleSchema,
} from 'fermata-sdk';
import { afterAll, expect, test, vi } from 'vitest';
import { gate } from '../support/until';
import { COMPLETE_GRANT, JOB_GRANT } from '../support/world';
import { press, say, startDemoWorld } from './demo';
import { readDoc } from './doc';
import { scratchFolder } from './scratch';
import { serveFetch } from './serve';

const world = await startDemoWorld();
afterAll(() => world.close());

const core = createClient({ coreUrl: world.url });
const DAY_MS = 86_400_000;

/** Installs an app under a path, with one tool, and has the model call it. */
async function calling(handler: (call: AppToolCall) => unknown, grants = [COMPLETE_GRANT, JOB_GRANT], input = '{}') {
  const name = `t${randomUUID().slice(0, 8)}`;
  const store = new Map<string, Handle>();
  const ended: unknown[] = [];
  const app = createApp({ appId: name, coreUrl: world.url, store, basePath: '/fermata' });
  app.tool(name, handler);
  app.action('/yes', (operation) => operation.complete('yes'));
  app.action('/no', (operation) => operation.complete('no'));
  app.onEnded((event) => ended.push(event));
  const manifest = JSON.stringify({
    appId: name,
    version: '1.0.0',
    service: { baseUrl: `${await serveFetch(app.fetch)}/fermata` },
    coreToolGrants: grants.map((tool) => ({ tool, scope: 'write' })),
    contributes: {
      tools: [{ name, description: 'Works.', route: `POST /tools/${name}`, inputSchema: { type: 'object' } }],
      events: [{ eventType: 'app-operation.ended', route: 'POST /events/operation-ended' }],
    },
  });
  await world.admin.apps.install.mutate({ manifest });
  return { app, store, ended, ...(await say(world, `/call ${name} ${input}`)) };
}

test('a handle that went through JSON reports, reads, completes and replays', async () => {
  const { store, pending, settled } = await calling((call) => call.defer({ data: 1 }));
  const { operationId } = await pending();
  const operation = core.operation(handleSchema.parse(JSON.parse(JSON.stringify(store.get(operationId!)))));

  expect(await operation.status()).toMatchObject({ status: 'pending', data: 1 });
  expect(await operation.progress({ data: null })).toMatchObject({ status: 'pending', data: null });
  expect(await operation.complete({ a: 1 })).toEqual({ operationId, status: 'completed', replayed: false });
  expect(await operation.complete({ a: 1 })).toMatchObject({ replayed: true });
  await expect(operation.fail()).rejects.toMatchObject({ name: 'OperationEndedError', operationStatus: 'completed' });
  expect((await settled()).result).toEqual({ a: 1 });
});

test.each([
  [undefined, 7],
  [30 * 86_400, 30],
  [365 * 86_400, 90],
])('with expiresInSeconds %s the operation lasts %i days', async (expiresInSeconds, days) => {
  const { app, pending } = await calling((call) => call.defer({ expiresInSeconds }));
  const { expiresAt } = await (await app.operation((await pending()).operationId!))!.status();
  expect((Date.parse(expiresAt) - Date.now()) / DAY_MS).toBeCloseTo(days, 1);
});

test('an Error reaches the conversation with its message and code', async () => {
  const { app, pending, settled } = await calling((call) => call.defer());
  const operation = await app.operation((await pending()).operationId!);
  await operation!.fail(new AppError('jammed', 'The printer jammed.'));
  expect((await settled()).error).toEqual({ code: 'jammed', message: 'The printer jammed.' });
});

test('a refusal fails the call with its code', async () => {
  const { settled } = await calling(() => Promise.reject(new AppError('too_much', 'Ask for less.')));
  expect((await settled()).error).toEqual({ code: 'too_much', message: 'Ask for less.' });
});

test.each([[[]], [[COMPLETE_GRANT]]])('deferring with the grants %j says that one is missing', async (grants) => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const { settled } = await calling((call) => call.defer(), grants);
  expect((await settled()).error).toMatchObject({ code: 'grant_missing' });
  log.mockRestore();
});

test('rawBody keeps every digit', async () => {
  const { settled } = await calling((call) => call.rawBody, [], '{"id":9007199254740993}');
  expect((await settled()).result).toContain('9007199254740993');
});

test('a completion sent before the tool has answered gets through, whatever its id holds', async () => {
  const operationId = 'a/b %2F?#注文';
  let completing: Promise<unknown> | undefined;
  const { settled } = await calling((call) => {
    completing = core.operation(call.handle(operationId)).complete('early');
    return deferral({ operationId });
  });
  expect(await settled()).toMatchObject({ operationId, result: 'early' });
  expect(await completing).toMatchObject({ replayed: false });
});

test("only the conversation's user can press a button, and the first answer stands", async () => {
  const { pending, settled } = await calling((call) => call.defer());
  const call = await pending();
  const byAnother = await press(world, call, '/no', await world.member('admin'));
  const unknown = await press(world, { ...call, operationId: 'other' }, '/no');
  expect(byAnother).toMatchObject({ status: 404, body: unknown.body });

  expect((await press(world, call, '/yes')).status).toBe(200);
  expect(await press(world, call, '/no')).toMatchObject({ status: 409, body: { code: 'app_operation_conflict' } });
  expect((await settled()).result).toBe('yes');
});

test('the app is told the id that it used, even if the call was stopped before it could register', async () => {
  const [deferred, stopped] = [gate(), gate()];
  const { store, ended, stop } = await calling(async (call) => {
    const reply = await call.defer();
    deferred.open();
    return stopped.passed.then(() => reply);
  });
  await deferred.passed;
  await stop();
  const [handle] = store.values();
  await expect.poll(() => ended[0]).toMatchObject({ operationId: handle!.operationId, reason: 'stopped' });
  stopped.open();
  await expect(core.operation(handle!).complete()).rejects.toMatchObject({
    code: 'operation_cancelled',
    reason: 'stopped',
  });
});

test("the reference's code for an app without the router works", async () => {
  const file = `${scratchFolder()}/parts.js`;
  writeFileSync(file, readDoc('sdk.md').block('parts.js'));
  const { refundRoute } = (await import(file)) as { refundRoute: (options: object) => App['fetch'] };
  const saved: Handle[] = [];
  const appUrl = await serveFetch(refundRoute({ coreUrl: world.url, save: (handle: Handle) => saved.push(handle) }));
  const manifest = readDoc('without-sdk.md').block('manifest.yaml').replace('http://127.0.0.1:8787', appUrl);
  await world.admin.apps.install.mutate({ manifest });

  const chat = await say(world, '/call refund {"order":"A-17"}');
  expect((await chat.pending()).operationId).toBe('refund/A-17');
  await core.operation(saved[0]!).complete(true);
  expect((await chat.settled()).result).toBe(true);
});
