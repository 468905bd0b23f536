import { describe, expect, test } from 'vitest';
import { PATIENCE } from '../../server/model/backoff';
import { ModelError } from '../../server/model/types';
import { chatCompletions, chunk } from './support/chat-completions';
import { failWith, KEY, startProvider, WIRES, writeEvents, type Action } from './support/provider';

const error = (message: string, fields = {}) => ({ error: { message, ...fields } });

describe.each(WIRES)('$id', (wire) => {
  const begun = wire.events({ text: ['Void'] }).slice(0, -1);
  const faults: Record<string, Action> = {
    'a 503': failWith(503, wire.errorBody(503, 'Overloaded')),
    'an error as the first event': (response) => writeEvents(response, [wire.overloadedEvent]).end(),
    'an error event half way': (response) => writeEvents(response, [...begun, wire.overloadedEvent]).end(),
    'a stream that ends without finishing': (response) => writeEvents(response, begun).end(),
    'an empty stream': (response) => writeEvents(response, []).end(),
    'an event that is not JSON': (response) => writeEvents(response, [...begun, '{"functionCall":']).end(),
    'a connection dropped at once': (response) => response.destroy(),
    'a connection dropped half way': (response) => writeEvents(response, begun).write('\n', () => response.destroy()),
  };

  test.each(Object.keys(faults))('tries again after %s, and keeps only the second answer', async (fault) => {
    const provider = await startProvider(wire, [faults[fault]!]);
    expect(await provider.ask()).toMatchObject([{ text: 'Done.' }]);
    expect(provider.retries).toMatchObject([{ attempt: 1 }]);
    if (/503|error/.test(fault)) expect(provider.retries[0]?.message).toContain('Overloaded');
  });

  test('tries again after silence, at the start or half way', async () => {
    const provider = await startProvider(wire, [() => {}, (response) => writeEvents(response, begun)], {
      tuning: { silenceMs: 400 },
    });
    expect(await provider.ask()).toMatchObject([{ text: 'Done.' }]);
    expect(provider.retries.map(({ message }) => message)).toEqual(Array(2).fill('The model provider went silent.'));
  }, 15_000);

  test('gives up with the cause, and never the key', async () => {
    const failure = failWith(500, wire.errorBody(500, `No capacity\u0000 for ${KEY} or sk-ab*******6789`));
    const provider = await startProvider(wire, Array<Action>(9).fill(failure));
    const thrown = await provider.ask().catch((reason: unknown) => reason);
    expect(thrown).toBeInstanceOf(ModelError);
    expect(thrown).toMatchObject({
      code: 'model_unavailable',
      message: expect.stringMatching(/500: .*No capacity.* for \[key\] or \[key\]/),
    });
    expect(provider.requests).toHaveLength(4);
    expect(JSON.stringify([provider.retries, provider.logged])).not.toContain('6789');
  });
});

test.each([408, 409, 429, 500, 502, 529])('retries a %i', async (status) => {
  const provider = await startProvider(chatCompletions, [failWith(status, '<html>Busy</html>')]);
  expect(await provider.ask()).toMatchObject([{ text: 'Done.' }]);
});

test.each([
  [301, '', 'model_rejected'],
  [400, error('Unknown parameter'), 'model_rejected'],
  [400, error('Unsupported value for reasoning_effort'), 'model_rejected'],
  [400, error('Your credit balance is too low to access the API.'), 'model_quota_exhausted'],
  [400, error("Invalid 'tools': array too long. Expected an array with maximum length 128"), 'model_too_many_tools'],
  [400, error('At most 512 function declarations can be specified.'), 'model_too_many_tools'],
  [401, error('Incorrect API key'), 'model_unauthorized'],
  [402, error('Insufficient credits'), 'model_quota_exhausted'],
  [404, { error: 'model not found, try pulling it first' }, 'model_rejected'],
  [429, error('Check your plan', { code: 'insufficient_quota' }), 'model_quota_exhausted'],
  [
    429,
    error('Quota', { details: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }] }),
    'model_quota_exhausted',
  ],
])('does not retry a %i with %j', async (status, body, code) => {
  const provider = await startProvider(chatCompletions, [failWith(status, body)]);
  const cause = typeof body === 'string' ? 'Moved' : typeof body.error === 'string' ? body.error : body.error.message;
  await expect(provider.ask()).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(provider.requests).toHaveLength(1);
});

test.each([
  ['seconds', () => failWith(429, '', { 'retry-after': '60' })],
  ['milliseconds', () => failWith(429, '', { 'retry-after-ms': '60000', 'retry-after': '5' })],
  ['a date', () => failWith(503, '', { 'retry-after': new Date(Date.now() + 61_000).toUTCString() })],
  ['Gemini’s body', () => failWith(429, error('Slow down', { details: [{ retryDelay: '60s' }] }))],
])('waits as long as the provider asks in %s, until aborted', async (_, failure) => {
  const stop = new AbortController();
  const provider = await startProvider(chatCompletions, [(response) => failure()(response)]);
  const asked = provider.ask(undefined, { signal: stop.signal, onRetry: ({ delayMs }) => stop.abort(delayMs) });
  const delayMs = await asked.catch((reason: unknown) => reason);
  expect(delayMs).toBeGreaterThan(55_000);
  expect(delayMs).toBeLessThan(62_000);
  expect(provider.requests).toHaveLength(1);
});

test('fails at once when asked to wait for an hour', async () => {
  const provider = await startProvider(chatCompletions, [failWith(429, error('Slow down'), { 'retry-after': '3600' })]);
  await expect(provider.ask()).rejects.toMatchObject({
    code: 'model_rate_limited',
    message: 'The model provider answered 429: Slow down (Try again in 3600 s.)',
  });
});

test('names the cause when nothing listens', async () => {
  const provider = await startProvider(chatCompletions);
  provider.server.close();
  await expect(provider.ask()).rejects.toThrow(/ECONNREFUSED/);
  expect(provider.retries).toHaveLength(3);
});

test('does not take an aborted generation for an answer', async () => {
  const ending =
    (reason: string): Action =>
    (response) =>
      writeEvents(response, [chunk({ content: reason }, reason)]).end();
  const provider = await startProvider(chatCompletions, [ending('abort'), ending('eos')]);
  expect(await provider.ask()).toMatchObject([{ text: 'eos' }]);
});

test('ends a reply that only pings', async () => {
  const pinging: Action = (response) => {
    const timer = setInterval(() => response.write(': ping\n\n'), 5);
    writeEvents(response, []).on('close', () => clearInterval(timer));
  };
  const provider = await startProvider(chatCompletions, [pinging], { tuning: { replyMs: 50 } });
  await expect(provider.ask()).rejects.toMatchObject({ code: 'model_timeout' });
});

test('gives up on silence sooner than on errors', async () => {
  const provider = await startProvider(chatCompletions, [() => {}], { tuning: { silenceMs: 100, stallRetries: 0 } });
  await expect(provider.ask()).rejects.toMatchObject({ code: 'model_timeout' });
});

test('waits 20 to 31 s in all, by default', () => {
  const total = PATIENCE.delaysMs.reduce((sum, delay) => sum + delay);
  expect(0.8 * total).toBeGreaterThan(20_000);
  expect(1.2 * total).toBeLessThan(31_000);
});
