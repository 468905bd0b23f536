import type { ServerResponse } from 'node:http';
import { createClient, FermataError, OperationEndedError, type RetryOptions, UnavailableError } from 'fermata-sdk';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { withRetries } from '../../sdk/src/retry';
import { serveOnLoopback } from '../support/loopback';

type Answer = (response: ServerResponse) => void;

const handle = { operationId: 'op', toolCallId: 'call', userId: 'user', installationId: 'app', token: 'secret-token' };
const settled = { operationId: 'op', status: 'completed', replayed: false };

const json =
  (status: number, body: object, headers = {}): Answer =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const refusal = (status: number, code: string, headers = {}) => json(status, { code, message: 'Why.' }, headers);

/** A Core that gives these answers in turn, and then the last one again. */
async function coreAnswering(answers: Answer[], retry?: RetryOptions) {
  const bodies: string[] = [];
  const core = await serveOnLoopback((_request, body, response) => {
    bodies.push(body);
    (answers[bodies.length - 1] ?? answers.at(-1)!)(response);
  });
  onTestFinished(() => core.close());
  return { bodies, operation: createClient({ coreUrl: core.url, retry }).operation(handle) };
}

describe('over HTTP', () => {
  test.each<[string, Answer]>([
    ['not found yet', refusal(404, 'app_operation_not_found')],
    ['a rate limit', refusal(429, 'rate_limited', { 'retry-after': '0' })],
    ['an outage', refusal(503, 'unavailable')],
    ["a proxy's error page", (response) => response.writeHead(502).end('<h1>Bad gateway</h1>')],
    ['a dropped connection', (response) => response.destroy()],
    [
      'half a reply',
      (response) => response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy()),
    ],
  ])('sends the same body again after %s', async (_, fault) => {
    const { bodies, operation } = await coreAnswering([fault, json(200, settled)]);
    const result = { count: 1 };
    const completing = operation.complete(result);
    result.count++;
    expect(await completing).toEqual(settled);
    expect(bodies).toEqual(Array(2).fill('{"status":"completed","result":{"count":1}}'));
  });

  test.each([
    [400, 'invalid_request'],
    [401, 'token_expired'],
    [403, 'grant_missing'],
    [404, 'not_found'],
    [413, 'payload_too_large'],
  ])('throws %i %s at once', async (httpStatus, code) => {
    const { bodies, operation } = await coreAnswering([refusal(httpStatus, code)]);
    await expect(operation.complete()).rejects.toMatchObject({
      name: 'FermataError',
      code,
      httpStatus,
      message: 'Why.',
    });
    expect(bodies).toHaveLength(1);
  });

  test('says how an operation had ended', async () => {
    const { operation } = await coreAnswering([
      json(409, { code: 'operation_expired', message: '', status: 'expired' }),
    ]);
    const error = await operation.complete().catch((error: unknown) => error);
    expect(error).toBeInstanceOf(OperationEndedError);
    expect(error).toMatchObject({ code: 'operation_expired', operationStatus: 'expired' });
  });

  test.each<[string, Answer]>([
    ['a page', (response) => response.end('<html>')],
    ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ])('does not take %s for a commit', async (_, answer) => {
    const { bodies, operation } = await coreAnswering([answer, json(200, settled)]);
    await expect(operation.complete()).rejects.toMatchObject({ code: 'unexpected_reply' });
    expect(bodies).toHaveLength(1);
  });

  test.each(['3600', new Date(Date.now() + 3_600_000).toUTCString()])(
    'hands back a Retry-After that is longer than it may wait (%#)',
    async (value) => {
      const { bodies, operation } = await coreAnswering([refusal(429, 'rate_limited', { 'retry-after': value })]);
      const error = await operation.complete().catch((error: unknown) => error);
      expect(error).toBeInstanceOf(UnavailableError);
      expect((error as UnavailableError).retryAfterSeconds).toBeGreaterThan(3000);
      expect(bodies).toHaveLength(1);
    },
  );

  test('gives up on a Core that never answers', async () => {
    const { operation } = await coreAnswering([() => {}], { withinMs: 100 });
    await expect(operation.status()).rejects.toMatchObject({ name: 'UnavailableError', code: 'unreachable' });
  });
});

describe('pauses', () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });

  async function pausesFor(error: FermataError, random: number, options?: RetryOptions) {
    vi.useFakeTimers();
    vi.spyOn(Math, 'random').mockReturnValue(random);
    const times: number[] = [];
    const outcome = withRetries(() => (times.push(Date.now()), Promise.reject(error)), options).catch(
      (error: unknown) => error,
    );
    await vi.runAllTimersAsync();
    expect(await outcome).toBe(error);
    return times.slice(1).map((time, index) => time - times[index]!);
  }

  const notFound = new FermataError('app_operation_not_found', '');

  test('double up to a cap, with jitter, for eight tries', async () => {
    expect(await pausesFor(notFound, 0)).toEqual([125, 250, 500, 1000, 2000, 4000, 4000]);
    expect(await pausesFor(notFound, 1)).toEqual([250, 500, 1000, 2000, 4000, 8000, 8000]);
  });

  test('are never under Retry-After, and end within the time allowed', async () => {
    const busy = new UnavailableError('rate_limited', '', { retryAfterSeconds: 3 });
    expect(await pausesFor(busy, 0, { withinMs: 10_000 })).toEqual([3000, 3000, 3000]);
    expect(await pausesFor(busy, 1, { attempts: 2 })).toEqual([3125]);
  });
});
