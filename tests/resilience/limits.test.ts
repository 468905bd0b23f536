import { describe, expect, it } from 'vitest';
import { refusal } from '../core/shared-world';
import { resultsIn } from '../support/mock-model';
import { apiError, completed } from '../support/world';
import { cappedWorld, KiB, MiB, textOfBytes, untilAsked } from './support/capped-world';

const { app, api, url, parked, chat, completeInChunks, readText, untilWaiting } = await cappedWorld();

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);
const completionOf = (result: string) => `{"status":"completed","result":${result}}`;
const ROOM_FOR_RESULT = 8 * MiB - completionOf('').length;
const codes = (parts: { error?: unknown }[]) => parts.map(({ error }) => (error as { code: string } | undefined)?.code);

/** How each of these answers of a tool ends its call: with an error code, or `undefined`. */
async function codesOfAnswers(bodies: string[], headers?: Record<string, string>) {
  const run = await chat([bodies.map((body) => app.call({ answer: () => ({ body, headers }) }))]);
  await run.reach('completed');
  return codes(await run.toolParts());
}

describe('with a heap of 256 MB, just under and just over', () => {
  it('64 KiB of data', async () => {
    const [fits, over] = [64 * KiB, 64 * KiB + 1].map((bytes) => JSON.parse(textOfBytes(bytes, 'é')) as string);
    const call = app.call({ data: fits });
    const run = await parked([call, app.call({ data: over })]);
    expect(await run.toolParts()).toMatchObject([{ data: fits }, { error: { code: 'deferral_invalid' } }]);
    expect((await call.progress({ data: fits }, { url })).status).toBe(200);
    expect(await call.progress({ data: over }, { url })).toMatchObject(refusal(413, 'payload_too_large'));
  });

  it('8 MiB of a completion, with a length and without', async () => {
    const [fits, over] = [0, 1].map((extra) => completionOf(textOfBytes(ROOM_FOR_RESULT + extra))) as [string, string];
    const [whole, chunked] = [app.call(), app.call()];
    await parked([whole, chunked, app.call()]);
    expect(await whole.complete(over, { url })).toMatchObject(refusal(413, 'payload_too_large'));
    expect((await whole.complete(fits, { url })).status).toBe(200);
    expect(await completeInChunks(chunked, [over])).toBe(413);
    expect(await completeInChunks(chunked, Array<string>(300).fill(' '.repeat(MiB)))).toBe(413);
    expect(await completeInChunks(chunked, [fits])).toBe(200);
  });

  it("8 MiB of a tool's answer, with a length and without", async () => {
    const bodies = [textOfBytes(8 * MiB), textOfBytes(8 * MiB + 1)];
    expect(await codesOfAnswers(bodies)).toEqual([undefined, 'tool_failed']);
    expect(await codesOfAnswers([bodies[0]!], { 'content-length': String(8 * MiB) })).toEqual([undefined]);
    expect(await codesOfAnswers([bodies[1]!], { 'content-length': String(8 * MiB + 1) })).toEqual(['tool_failed']);
  });

  it('128 levels of nesting', async () => {
    expect(await codesOfAnswers([nested(128), nested(129)])).toEqual([undefined, 'tool_failed']);
    const withArgument = (levels: number) =>
      app.call({ arguments: (key) => `{"key":"${key}","a":${nested(levels - 1)}}` });
    const call = withArgument(128);
    const run = await parked([call, withArgument(129)]);
    expect(codes(await run.toolParts())).toEqual([undefined, 'invalid_input']);
    for (const levels of [129, 4_000_000]) {
      expect(await call.complete(completionOf(nested(levels)), { url })).toMatchObject(refusal(400, 'invalid_request'));
    }
    expect((await call.complete(completionOf(nested(128)), { url })).status).toBe(200);
    await run.reach('completed');
    expect(resultsIn(run.requests[1])[0]).toBe(nested(128));
  });

  it('256 KiB of a result for the model', async () => {
    const bodies = [textOfBytes(256 * KiB, '語'), textOfBytes(256 * KiB + 1, '語')];
    const run = await chat([bodies.map((body) => app.call({ answer: () => ({ body }) }))]);
    await run.reach('completed');
    const [whole, cut = ''] = resultsIn(run.requests[1]);
    expect(whole === bodies[0]).toBe(true);
    expect(cut.slice(-100)).toMatch(/語\n\[truncated.*262145 bytes/);
    expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(256 * KiB);
    expect(JSON.stringify((await run.toolParts())[1]?.result) === bodies[1]).toBe(true);
  });

  it('256 KiB of a message, even if every character is escaped', async () => {
    const run = await parked([app.call()]);
    expect(await run.send('\u0001'.repeat(256 * KiB))).toMatchObject({ queued: true });
    await expect(run.send(`${'é'.repeat(128 * KiB)}x`)).rejects.toMatchObject(apiError('PAYLOAD_TOO_LARGE'));
  });

  it('128 calls in a step', async () => {
    const calls = Array.from({ length: 129 }, () => app.call());
    const run = await parked(calls);
    expect(codes(await run.toolParts())).toEqual([...Array<undefined>(128), 'too_many_tool_calls']);
    expect(calls[128]?.invocations).toEqual([]);
    await Promise.all(calls.slice(0, 128).map((call, index) => call.complete(completed(index), { url })));
    await run.reach('completed');
    expect(resultsIn(run.requests[1])).toHaveLength(129);
  });

  it('100 steps in a run', async () => {
    const steps = (length: number) => Array.from({ length }, () => [app.call({ answer: () => ({ body: 1 }) })]);
    const [fits, over] = await Promise.all([chat(steps(99)), chat(steps(100))]);
    await fits.reach('completed');
    expect((await over.reach('failed')).run.error?.code).toBe('too_many_steps');
    expect([fits.requests.length, over.requests.length]).toEqual([100, 100]);
    await api.runs.retry.mutate({ conversationId: over.conversationId });
    await over.reach('completed');
  });

  it('20 queued messages, even when they race', async () => {
    const run = await parked([app.call()]);
    const sent = await Promise.allSettled(Array.from({ length: 21 }, () => run.send('And this.')));
    expect(sent.filter(({ status }) => status === 'rejected')).toMatchObject([
      { reason: apiError('TOO_MANY_REQUESTS') },
    ]);
    expect((await run.get()).queued).toHaveLength(20);
  });

  it('10 job tokens, even when they race', async () => {
    const call = app.call();
    await parked([call]);
    const replies = await Promise.all(
      Array.from({ length: 11 }, (_, at) => call.exchange({ jobId: `j${at}` }, { url })),
    );
    expect(replies.filter(({ status }) => status !== 200)).toMatchObject([refusal(400, 'invalid_request')]);
  });

  it('200 timeline entries, with repeats counted', async () => {
    const call = app.call();
    await parked([call]);
    const { installationId } = app;
    const mistype = (from: number, length: number) =>
      Promise.all(Array.from({ length }, (_, at) => call.status({ url, operationId: `wrong-${from + at}` })));
    const read = async () =>
      (await api.operations.get.query({ installationId, operationId: call.operationId })).timeline;
    const counts = async () => (await read()).filter(({ refused }) => refused).map(({ count }) => count);

    await mistype(0, 190);
    expect(await counts()).toEqual(Array<number>(190).fill(1));
    await mistype(190, 20);
    expect((await counts()).reduce((sum, count) => sum + count)).toBe(210);
    expect((await call.complete(completed(1), { url })).status).toBe(200);
    expect((await read()).length).toBeLessThanOrEqual(200);
  });
});

describe('with a heap of 256 MB, 8 MiB of', () => {
  const listOf = (item: string) => `[${`${item},`.repeat(Math.floor(ROOM_FOR_RESULT / (item.length + 1)) - 4)}1e400]`;
  const manyKeys = () => `{${Array.from({ length: 800_000 }, (_, at) => `"k${at.toString(36)}":0`).join()}}`;

  it.each([
    ['escapes', () => textOfBytes(ROOM_FOR_RESULT, String.raw`\\\"\u0000\ud800語`)],
    ['one number', () => '9'.repeat(ROOM_FOR_RESULT)],
    ['long numbers', () => listOf('9007199254740993')],
    ['exponents', () => listOf('1e1')],
    ['zeros', () => listOf('0')],
    ['empty objects', () => listOf('{}')],
    ['nested arrays', () => listOf(nested(20))],
    ['keys', manyKeys],
  ])('%s is stored, replayed, cut for the model and read back exactly', async (_shape, build) => {
    const [result, call] = [build(), app.call()];
    const run = await parked([call]);
    const replies = await Promise.all([1, 2].map(() => call.complete(completionOf(result), { url })));
    expect(replies.map(({ body }) => body.replayed).sort()).toEqual([false, true]);
    await untilAsked(run, 2);
    expect(resultsIn(run.requests[1])[0]?.slice(-100)).toContain('[truncated');
    expect((await readText(run)).includes(`"result":${result}`)).toBe(true);
  });
});

describe('with a heap of 256 MB, a conversation goes on, and can be read, after', () => {
  it('a burst of huge completions', async () => {
    const calls = Array.from({ length: 16 }, () => app.call());
    const run = await parked(calls);
    const body = Buffer.from(completionOf(textOfBytes(ROOM_FOR_RESULT)));
    const replies = await Promise.all(calls.map((call) => call.complete(body, { url })));
    expect(replies.map(({ status }) => status)).toEqual(calls.map(() => 200));
    expect(resultsIn(await untilAsked(run, 2))).toHaveLength(16);
    expect(await run.toolParts()).toHaveLength(16);
  });

  it('many huge answers at once', async () => {
    const body = textOfBytes(8 * MiB);
    const run = await chat([Array.from({ length: 8 }, () => app.call({ answer: () => ({ body }) }))]);
    await untilAsked(run, 2);
    const parts = await run.toolParts();
    const { toolCallId } = parts.find(({ omitted }) => omitted)!;
    const { result } = await api.conversations.toolCall.query({ conversationId: run.conversationId, toolCallId });
    expect(result).toHaveLength(8 * MiB - 2);
  });

  it('a long history in which every call has the most data', async () => {
    const data = JSON.parse(textOfBytes(64 * KiB)) as string;
    const steps = Array.from({ length: 10 }, () => Array.from({ length: 128 }, () => app.call({ data })));
    const run = await chat(steps);
    for (const [at, calls] of steps.entries()) {
      await untilAsked(run, at + 1);
      await Promise.all(calls.map((call) => call.sent()));
      await untilWaiting(run);
      if (at < steps.length - 1) await run.send('Next.', { whenBusy: 'steer' });
    }
    const parts = await run.toolParts();
    expect(parts).toHaveLength(10 * 128);
    expect(parts.filter(({ status }) => status === 'pending').every((part) => part.data === data)).toBe(true);
  });
});
