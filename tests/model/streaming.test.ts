import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { equalJson } from '../../server/json/equal';
import { parseExact } from '../../server/json/exact';
import { chatCompletions, chunk } from './support/chat-completions';
import { gemini } from './support/gemini';
import { startProvider, WIRES, writeEvents } from './support/provider';
import { settle, user } from './support/turns';

const pay = (text: string, id?: string) => ({ name: 'shop_pay', text, id });

describe.each(WIRES)('$id', (wire) => {
  test('streams parts that only grow', async () => {
    const provider = await startProvider(wire, [{ text: ['Xin ', 'chào 😀'], calls: [pay('{"n":1}', 'a')] }]);
    const progress: string[] = [];
    const parts = await provider.ask(undefined, {
      onProgress: (live) => progress.push(live.map(({ text }) => text).join('|')),
    });
    expect(parts).toMatchObject([
      { type: 'text', text: 'Xin chào 😀' },
      { type: 'tool', name: 'shop_pay', text: '{"n":1}' },
    ]);
    expect(progress).toContain('Xin ');
    expect(progress.at(-1)).toBe('Xin chào 😀|{"n":1}');
    expect(progress.every((text, at) => text.startsWith(progress[at - 1] ?? ''))).toBe(true);
  });

  test.each([
    '{"id":9007199254740993,"tiny":1e-400,"list":[-12345678901234567890.5]}',
    '{"__proto__":{"admin":true},"constructor":{"prototype":1},"id":18446744073709551615}',
    '{"\\u005f_pr\\u006fto__":1,"toJSON":"x","functionCall":{"args":{"a":1}}}',
    '{"text":"\\u0000\\"\\\\\\/\\b\\f\\n\\r\\t\\u2028\\ud83d\\ude00\\\\ud800","empty":"","no":null}',
  ])('carries %s both ways', async (text) => {
    const provider = await startProvider(wire, [{ calls: [pay(text, 'a')] }]);
    const parts = await provider.ask();
    expect(equalJson(parseExact(parts[0]!.text), parseExact(text))).toBe(true);
    await provider.ask([user('Hello'), settle(parts)]);
    expect(equalJson(provider.last().calls[0]?.input, parseExact(text))).toBe(true);
  });

  test('hands on half of a surrogate pair in arguments', async () => {
    const provider = await startProvider(wire, [{ calls: [pay('{"a":"\\ud800"}', 'a')] }]);
    expect(await provider.ask()).toMatchObject([{ text: '{"a":"\\ud800"}' }]);
  });

  test.each(['same', undefined])('keeps calls apart when their id is %s', async (id) => {
    const calls = [pay('{"n":1}', id), pay('{"n":1}', id), pay('{"n":2}', id)];
    const parts = await (await startProvider(wire, [{ calls }])).ask();
    expect(parts.map(({ text }) => text)).toEqual(calls.map(({ text }) => text));
  });

  test('says where the output limit cut an answer, and fails if it left none', async () => {
    const provider = await startProvider(wire, [
      { text: ['The total is'], end: 'length' },
      { reasoning: { text: 'Hmm', signature: 's' }, end: 'length' },
    ]);
    expect((await provider.ask())[0]?.text).toMatch(/^The total is\n\n.*cut off/);
    await expect(provider.ask()).rejects.toMatchObject({ code: 'model_output_limit' });
  });

  test('fails a filtered answer at once, with its calls unmade', async () => {
    const provider = await startProvider(wire, [{ text: ['Sure'], calls: [pay('{}', 'a')], end: 'filter' }]);
    await expect(provider.ask()).rejects.toMatchObject({ code: 'model_refused' });
    expect(provider.requests).toHaveLength(1);
  });

  test('hands on 200 calls, and hangs up on thousands', async () => {
    const calls = (length: number) => ({ calls: Array.from({ length }, (_, at) => pay('{}', `c${at}`)) });
    let closed: Promise<unknown> | undefined;
    const provider = await startProvider(wire, [
      calls(200),
      (response) => (closed = once(writeEvents(response, wire.events(calls(1025))), 'close')),
    ]);
    expect(await provider.ask()).toHaveLength(200);
    await expect(provider.ask()).rejects.toMatchObject({ code: 'model_output_too_large' });
    await closed;
  });

  test('stops reading past the limit on bytes', async () => {
    const provider = await startProvider(wire, [{ text: ['x'.repeat(200_000)] }], { tuning: { replyBytes: 100_000 } });
    await expect(provider.ask()).rejects.toMatchObject({ code: 'model_output_too_large' });
    expect(provider.requests).toHaveLength(1);
  });

  test('hangs up when aborted half way, and rejects with the reason', async () => {
    const stop = new AbortController();
    let closed: Promise<unknown> | undefined;
    const unfinished = wire.events({ text: ['Hello'] }).slice(0, -1);
    const provider = await startProvider(wire, [
      (response) => (closed = once(writeEvents(response, unfinished), 'close')),
    ]);
    await expect(
      provider.ask(undefined, { signal: stop.signal, onProgress: () => stop.abort('stopped') }),
    ).rejects.toBe('stopped');
    await closed;
    expect(provider.retries).toEqual([]);
  });
});

describe.each(WIRES.filter((wire) => wire !== gemini))('$id, whose arguments are text', (wire) => {
  test('hands on broken arguments as they are', async () => {
    const texts = ['{"n": oops}', '[1]', '{ "spaced" : "\\u00e9" }'];
    const parts = await (await startProvider(wire, [{ calls: texts.map((text, at) => pay(text, `c${at}`)) }])).ask();
    expect(parts.map(({ text }) => text)).toEqual(texts);
  });

  test.each([
    ['{"amount":10', '{"amount":10'],
    ['', '{'],
  ])('never lets a call cut at %j pass as complete', async (cut, text) => {
    const provider = await startProvider(wire, [{ calls: [pay('{}', 'a'), pay(cut, 'b')], end: 'length' }]);
    expect(await provider.ask()).toMatchObject([{ text: '{}' }, { text }]);
  });
});

test('quotes the model’s own refusal', async () => {
  const provider = await startProvider(chatCompletions, [
    (response) => writeEvents(response, [chunk({ refusal: 'I cannot help.' }, 'stop')]).end(),
  ]);
  await expect(provider.ask()).rejects.toThrow('The model declined to answer: I cannot help.');
});

test('sends every step over one connection', async () => {
  const provider = await startProvider(chatCompletions);
  let connections = 0;
  provider.server.on('connection', () => connections++);
  for (let step = 0; step < 10; step++) {
    await provider.ask();
    await new Promise(setImmediate);
  }
  expect(connections).toBe(1);
});
