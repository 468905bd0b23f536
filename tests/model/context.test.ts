import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitTurns } from '../../server/model/fit';
import type { Turn } from '../../server/model/types';
import { chatCompletions } from './support/chat-completions';
import { failWith, startProvider, WIRES } from './support/provider';
import { call, said, step, user } from './support/turns';

const KiB = 1024;
const json = (bytes: number) => `"${'x'.repeat(bytes - 2)}"`;
const outputs = (turns: Turn[]) =>
  turns.flatMap((turn) =>
    turn.role === 'user' ? [] : turn.parts.flatMap((part) => (part.type === 'tool' ? part.output : [])),
  );
const chatter = (pairs: number) =>
  Array.from({ length: pairs }, (_, at) => [user(`Question ${at} ${json(500)}`), said(json(500))]).flat();

describe.each(WIRES)('$id', (wire) => {
  test('gets a 256 KiB result whole, after a long history', async () => {
    const provider = await startProvider(wire);
    await provider.ask([...chatter(1000), step(call(json(256 * KiB))), user('Again'), step(call(json(256 * KiB)))]);
    expect(provider.last().results.at(-1)?.text).toBe(json(256 * KiB));
    expect(provider.last().userTexts.join()).toContain('Question 999');
  });

  test('gets less, until it stops saying that the request is too long', async () => {
    const provider = await startProvider(wire, [], { refuse: ({ raw }) => raw.length > 8 * KiB && wire.tooLong });
    await provider.ask([...chatter(50), user('Fetch both'), step(call(json(256 * KiB)), call('{"small":true}'))]);
    expect(provider.last().userTexts.at(-1)).toBe('Fetch both');
    expect(provider.last().results.map(({ text }) => text)).toEqual([
      expect.stringContaining('262144 bytes in all'),
      '{"small":true}',
    ]);
  });
});

test('keeps to FERMATA_MODEL_CONTEXT without being refused', async () => {
  const provider = await startProvider(chatCompletions, [], { config: { contextTokens: 4096 } });
  await provider.ask([...chatter(100), user('Go'), step(call(json(100 * KiB)))]);
  expect(provider.last().raw.length).toBeLessThan(3 * 4096);
});

test('a message too long for the model fails alone, and the conversation goes on', async () => {
  const provider = await startProvider(chatCompletions, [], {
    refuse: ({ raw }) => raw.length > 8 * KiB && chatCompletions.tooLong,
  });
  const turns = [...chatter(2), user(json(200 * KiB))];
  await expect(provider.ask(turns)).rejects.toMatchObject({ code: 'model_context_exceeded' });
  await provider.ask([...turns, user('Shorter, then')]);
  expect(provider.last().userTexts.at(-1)).toBe('Shorter, then');
});

test.each([
  [413, ''],
  [429, { error: { message: 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 90000.' } }],
])('shrinks after a %i that no wait would cure', async (status, body) => {
  const provider = await startProvider(chatCompletions, [failWith(status, body)]);
  await provider.ask([user('Go'), step(call(json(100 * KiB)))]);
  expect(provider.last().raw.length).toBeLessThan(70 * KiB);
});

test('cuts the oldest large result before any other, and before any turn', () => {
  const turns = [user('Go'), ...[1, 40, 40, 40].map((size) => step(call(json(size * KiB))))];
  const sizes = outputs(fitTurns(turns, 100 * KiB).turns).map(({ length }) => Math.round(length / KiB));
  expect(sizes).toEqual([1, 19, 40, 40]);
});

test('marks a result of which only the beginning was read, once', () => {
  const turns = [user('Go'), step(call('x'.repeat(1000), { outputBytes: 50_000 }))];
  for (const room of [700, 100 * KiB]) {
    expect(outputs(fitTurns(turns, room).turns)[0]).toMatch(/^x+\n\[truncated: [^[]* 50000 bytes in all]$/);
  }
});

test('shares the room between the results of one step', () => {
  const turns = [user('Go'), step(call(json(200 * KiB)), call(json(KiB)), call(json(100 * KiB)))];
  expect(outputs(fitTurns(turns, 61 * KiB).turns).map(({ length }) => Math.round(length / KiB))).toEqual([30, 1, 30]);
});

test('fits any history, keeps the latest message and results, and changes nothing that it was given', () => {
  const text = fc
    .tuple(fc.constantFrom('x', 'é', '😀'), fc.constantFrom(0, 50, 3000, 40_000))
    .map(([unit, count]) => unit.repeat(count));
  const part = fc.oneof(
    text.map((words) => ({ type: 'text' as const, text: words })),
    fc.tuple(text, text).map(([output, input]) => call(output, { input })),
  );
  const anyStep = fc.array(part, { maxLength: 4 }).map((parts) => step(...parts));
  const before = fc.array(fc.oneof(text.map(user), anyStep), { maxLength: 6 });
  fc.assert(
    fc.property(
      before,
      fc.array(anyStep, { maxLength: 3 }),
      fc.integer({ min: 4000, max: 200_000 }),
      (old, steps, room) => {
        const turns = [...old, user('Latest'), ...steps];
        const original = structuredClone(turns);
        const fitted = fitTurns(turns, room);
        expect(fitted.bytes).toBeLessThanOrEqual(room);
        expect(fitted.turns).toContainEqual(user('Latest'));
        expect(outputs(fitted.turns.slice(-1))).toHaveLength(outputs(turns.slice(-1)).length);
        expect(outputs(fitted.turns).every((output) => output.isWellFormed())).toBe(true);
        expect(turns).toEqual(original);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});
