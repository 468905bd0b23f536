import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deviceCodeCardSchema, linkCardSchema, progressCardSchema } from 'fermata-sdk/cards';
import { fileStore } from 'fermata-sdk/file-store';
import { afterAll, expect, test } from 'vitest';
import { suggestions } from '../../examples/suggestions';
import { readAppFolder } from '../../server/apps/folder';
import type { ToolPartView } from '../../server/conversations/types';
import { press, say, startDemoWorld } from '../sdk/demo';
import { runExamples, submit } from './running';

const world = await startDemoWorld();
const dataDir = mkdtempSync(join(tmpdir(), 'fermata-examples-'));
let examples = await runExamples(world.url, dataDir);
afterAll(async () => {
  await Promise.all([examples.kill(), world.close()]);
  rmSync(dataDir, { recursive: true });
});

const warnings: string[] = [];
for (const appId of examples.appIds) {
  const source = await readAppFolder(`examples/${appId}`);
  warnings.push(
    ...(await world.admin.apps.install.mutate({ ...source, baseUrl: `${examples.url}/${appId}` })).warnings,
  );
}

async function suggest(id: string) {
  const chat = await say(world, suggestions.find((suggestion) => suggestion.id === id)!.prompt.en);
  const calls = await chat.callsOnce('waiting');
  return { ...chat, calls, call: calls[0]! };
}

const linkOf = ({ data }: ToolPartView) => linkCardSchema.parse(data).url;
const codeOf = ({ data }: ToolPartView) => deviceCodeCardSchema.parse(data);
const statusOf = async (url: string) => (await fetch(url)).status;
const storeOf = (path: string) => fileStore(join(dataDir, path));

/** What a user does to see each app's operation through. */
const FINISH: Record<string, (call: ToolPartView) => unknown> = {
  expenses: (call) => press(world, call, '/actions/approve'),
  login: (call) => submit(linkOf(call), { account: 'demo', answer: 'allow' }),
  payment: (call) => submit(linkOf(call), { answer: 'pay' }),
  pairing: (call) => submit(codeOf(call).verificationUrl, { code: codeOf(call).code }),
  booking: (call) => press(world, call, '/actions/pick', { fields: { time: '13:30' } }),
  report: () => {},
};

test('all install with no warning, and are healthy', async () => {
  expect(warnings).toEqual([]);
  for (const appId of examples.appIds) expect(await statusOf(`${examples.url}/${appId}/health`)).toBe(200);
});

test('every suggestion completes, though the examples are killed while it waits', async () => {
  const chats = await Promise.all(suggestions.map(({ id }) => suggest(id)));
  const pending = chats.flatMap(({ calls }) => calls);
  const { url } = examples;
  await examples.kill();
  examples = await runExamples(world.url, dataDir);
  expect(examples.url).toBe(url);

  for (const call of pending) await FINISH[call.appId!]!(call);
  const calls = (await Promise.all(chats.map((chat) => chat.callsOnce('completed')))).flat();
  expect(calls.map(({ result }) => (result as { summary: string }).summary)).toEqual([
    'Team dinner ($240.00) was approved.',
    'Conference flight ($620.00) was approved.',
    'Paid $180.00 for Conference ticket.',
    'Travel report is ready, built from 4600 sample rows.',
    'Paid $29.00 for Pro plan.',
    'Calendar is connected as demo.',
    'Living room TV is paired.',
    'Quarterly sales report is ready, built from 4600 sample rows.',
    'Design review is booked for 13:30.',
  ]);

  const secrets = (await storeOf('login/access-tokens').values()) as string[];
  for (const appId of examples.appIds) {
    secrets.push(...(await storeOf(`${appId}/handles`).values()).map((handle) => (handle as { token: string }).token));
  }
  expect(secrets).toHaveLength(calls.length + 1);
  for (const secret of secrets) expect(JSON.stringify([pending, calls])).not.toContain(secret);
});

test.each<[string, (call: ToolPartView) => unknown, object]>([
  ['expense', (call) => press(world, call, '/actions/decline'), { result: { approved: false } }],
  ['login', (call) => submit(linkOf(call), { answer: 'deny' }), { error: { code: 'access_denied' } }],
  ['payment', (call) => submit(linkOf(call), { answer: 'decline' }), { error: { code: 'card_declined' } }],
  ['report', (call) => press(world, call, '/actions/cancel'), { error: { code: 'cancelled_by_user' } }],
  ['booking', (call) => press(world, call, '/actions/none'), { error: { code: 'no_time_suits' } }],
])('the user can say no to %s', async (id, refuse, outcome) => {
  const { call, settled } = await suggest(id);
  await refuse(call);
  expect(await settled()).toMatchObject(outcome);
});

test.each([
  ['expense', 'expenses/requests'],
  ['login', 'login/sign-ins'],
  ['payment', 'payment/provider'],
  ['pairing', 'pairing/codes'],
  ['report', 'report/jobs'],
  ['booking', 'booking/offers'],
])('%s is withdrawn when the user stops', async (id, store) => {
  const { call, stop, callsOnce } = await suggest(id);
  const key = id === 'pairing' ? codeOf(call).code.replace('-', '') : call.operationId!;
  expect(await storeOf(store).get(key)).toBeDefined();
  await stop();
  await expect.poll(() => storeOf(store).get(key)).toBeUndefined();
  await FINISH[call.appId!]!(call);
  expect((await callsOnce('stopped'))[0]?.lateOutcome).toBeUndefined();
});

test("a payment's webhook comes twice and counts once; an unsigned one not at all", async () => {
  const { call, settled } = await suggest('payment');
  const body = JSON.stringify({ reference: call.operationId, state: 'paid' });
  expect((await fetch(`${examples.url}/payment/webhook`, { method: 'POST', body })).status).toBe(401);

  expect((await submit(linkOf(call), { answer: 'pay' })).text).toContain('Payment received');
  expect((await settled()).result).toMatchObject({ amount: 29, paymentId: expect.stringMatching(/^pay_/) });
  const timeline = async () => (await world.admin.operations.get.query({ toolCallId: call.toolCallId })).timeline;
  await expect
    .poll(async () => (await timeline()).filter(({ code }) => code === 'replayed'))
    .toMatchObject([{ count: 1 }]);
});

test('a report shows its progress', async () => {
  const { pending, stop } = await suggest('report');
  await expect.poll(async () => progressCardSchema.parse((await pending()).data).percent).toBeGreaterThan(0);
  await stop();
});

test('a code works however it is typed, and a wrong code or time changes nothing', async () => {
  const booking = await suggest('booking');
  expect((await press(world, booking.call, '/actions/pick', { fields: { time: '03:00' } })).body.code).toBe(
    'not_offered',
  );

  const { call, settled } = await suggest('pairing');
  const { code, verificationUrl } = codeOf(call);
  expect((await submit(verificationUrl, { code: 'AAAA-AAAA' })).status).toBe(400);
  await submit(verificationUrl, { code: ` ${code.toLowerCase().replace('-', ' ')}\n` });
  expect((await settled()).result).toMatchObject({ paired: true });
});

test("the examples' pages show text as text", async () => {
  const text = '"><i>x</i>';
  const started = async (tool: string, input: object) =>
    (await say(world, `/call ${tool} ${JSON.stringify(input)}`)).pending();
  const read = async (url: string) => (await fetch(url)).text();
  const { verificationUrl, code } = codeOf(await started('pair-device', { device: text }));
  const pages = [
    await read(linkOf(await started('connect-account', { service: text }))),
    await read(linkOf(await started('checkout', { item: text, amount: 1, currency: 'USD' }))),
    await read(`${verificationUrl}?code=${encodeURIComponent(text)}`),
    (await submit(verificationUrl, { code })).text,
  ];
  for (const page of pages) {
    expect(page).toContain('&quot;&gt;&lt;i&gt;x');
    expect(page).not.toContain('<i>');
  }
});
