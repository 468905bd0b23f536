import type { SharedV3ProviderMetadata } from '@ai-sdk/provider';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anthropicMessages } from './support/anthropic-messages';
import { chatCompletions, chunk } from './support/chat-completions';
import { startProvider, WIRES, writeEvents } from './support/provider';
import { call, said, settle, step, tool, user } from './support/turns';

const anyText = fc.constantFrom('', ' \n', 'Hello', 'half \ud83d', '\udc00\\ud800', '\\\udfff', '😀\u0000');
const providerMetadata = fc.constantFrom<SharedV3ProviderMetadata | undefined>(
  undefined,
  { anthropic: { signature: 'a' } },
  { google: { thoughtSignature: 'g' } },
  { openai: { itemId: 'rs_1', reasoningEncryptedContent: 'o' } },
);
const anyProse = fc.record({
  type: fc.constantFrom('text' as const, 'reasoning' as const),
  text: anyText,
  providerMetadata,
});
const anyCall = fc
  .record({
    name: fc.constantFrom('shop_pay', 'uninstalled', 'made up.name', '', 'n'.repeat(200)),
    input: fc.constantFrom(
      '{}',
      '',
      '[1]',
      'null',
      '"text"',
      '{"cut',
      '{"a":"\\ud800"}',
      '{"\\u005f_proto__":1}',
      '1e400',
    ),
    output: anyText,
    isError: fc.boolean(),
  })
  .map((fields) => call(fields.output, fields));
const anyTurns = fc.array(
  fc.oneof(
    anyText.map(user),
    fc.array(fc.oneof(anyProse, anyCall), { maxLength: 4 }).map((parts) => step(...parts)),
  ),
  { maxLength: 8 },
);

const signedCall = (signature: string, text = 'Let me think.') => ({
  reasoning: { text, signature },
  calls: [
    { id: 'a', name: 'shop_pay', text: '{"n":1}' },
    { id: 'b', name: 'shop_pay', text: '{"n":2}' },
  ],
});

describe.each(WIRES)('$id', (wire) => {
  test('accepts any history, with one result for each call', async () => {
    const provider = await startProvider(wire);
    await fc.assert(
      fc.asyncProperty(anyTurns, anyText, fc.boolean(), async (turns, system, hasTools) => {
        await provider.ask(turns, { system, tools: hasTools ? [tool('shop', 'pay')] : [] });
        const calls = turns.flatMap((turn) =>
          turn.role === 'user' ? [] : turn.parts.filter(({ type }) => type === 'tool'),
        );
        expect(provider.last().calls).toHaveLength(calls.length);
        expect(provider.last().results).toHaveLength(calls.length);
      }),
      { seed: 7, numRuns: 150 },
    );
    // Only Mistral's rule against a user message after results is learnt from the server.
    expect(provider.refusals.filter((refusal) => refusal !== "Unexpected role 'user' after role 'tool'")).toEqual([]);
  });

  test('gets results in call order, and an error with its text unchanged', async () => {
    const provider = await startProvider(wire);
    const failure = '{"error":{"id":9007199254740993,"__proto__":"\\ud800"}}';
    await provider.ask([user('Pay'), step(call('null'), call(failure, { isError: true }), call('{"$ref":1}'))]);
    expect(provider.last().results.map(({ text }) => text)).toEqual(['null', failure, '{"$ref":1}']);
    const flags = provider.last().results.flatMap(({ isError }) => isError ?? []);
    expect(flags).toEqual(/^(anthropic|google)/.test(wire.id) ? [false, true, false] : []);
  });

  test.each(['Let me think.', ''])('gets back the signature of its reasoning %j', async (text) => {
    const provider = await startProvider(wire, [signedCall('c2ln+/==', text)]);
    const parts = await provider.ask();
    await provider.ask([user('Hello'), settle(parts)]);
    expect(provider.last().signatures).toEqual(['c2ln+/==']);
    expect(provider.refusals).toEqual([]);
  });

  test.each(WIRES.filter((other) => other !== wire))('takes over from $id without its reasoning', async (other) => {
    const parts = await (await startProvider(other, [signedCall('foreign')])).ask();
    const provider = await startProvider(wire);
    await provider.ask([user('Hello'), settle(parts)]);
    expect(provider.last().raw).not.toContain('foreign');
    expect(provider.last().results).toHaveLength(2);
    expect(provider.refusals).toEqual([]);
  });

  test('goes on without a signature that it no longer accepts', async () => {
    const provider = await startProvider(wire, [signedCall('stale')], {
      refuse: ({ signatures }) => signatures.includes('stale') && wire.badSignature,
    });
    const parts = await provider.ask([user('Hello'), settle(await provider.ask())]);
    expect(parts).toMatchObject([{ text: 'Done.' }]);
    expect(provider.refusals).toEqual([wire.badSignature]);
    expect(provider.retries).toEqual([]);
    expect(provider.last().results).toHaveLength(2);
  });

  test('is offered tools whose schemas it would refuse as written', async () => {
    const provider = await startProvider(wire);
    const item = { type: 'object', properties: { next: { $ref: '#/$defs/item' }, n: { maximum: 5 } }, required: ['n'] };
    const variant = (kind: string) => ({ properties: { kind: { const: kind } }, required: ['kind'] });
    const schemas = [
      {},
      { $ref: '#/$defs/item', $defs: { item } },
      { oneOf: [variant('a'), variant('b')] },
      {
        properties: {
          any: { type: 'array' },
          pair: { type: 'array', items: [{ type: 'string' }], additionalItems: {} },
        },
      },
      { type: 'object', properties: { số: { enum: [1, 'a', null] }, same: { $ref: '#/properties/số' } } },
      { allOf: [{ $ref: '#/$defs/loop' }], $defs: { loop: { allOf: [{ $ref: '#/$defs/loop' }] } } },
    ];
    await provider.ask(undefined, { tools: schemas.map((schema, at) => tool('app', `t${at}`, schema)) });
    const [empty, referring, union, arrays, accented] = provider.last().tools;
    expect(empty).toEqual({ name: 'app_t0', description: 'Does t0.', schema: { type: 'object', properties: {} } });
    expect(referring?.schema).toEqual({ ...item, $defs: { item } });
    expect(union?.schema.properties).toEqual({ kind: { anyOf: [{ const: 'a' }, { const: 'b' }] } });
    expect(union?.description).toContain(JSON.stringify(schemas[2]));
    expect(arrays?.schema.properties?.pair).toEqual({ type: 'array', prefixItems: [{ type: 'string' }], items: {} });
    expect(JSON.stringify(accented)).toContain('[1,');
    expect(accented?.description.includes('số')).toBe(wire === anthropicMessages);
  });
});

test('joins user messages, and spells out half of a surrogate pair', async () => {
  const provider = await startProvider(chatCompletions);
  await provider.ask([user('one \ud83d'), said(' '), user('two \\ud83d 😀')]);
  expect(provider.last().userTexts).toEqual(['one \\ud83d\n\ntwo \\ud83d 😀']);
});

test('tells calls as text to a server that takes none without its reasoning', async () => {
  const provider = await startProvider(chatCompletions, [], {
    refuse: ({ calls }) =>
      calls.length > 0 && 'The `reasoning_content` in the thinking mode must be passed back to the API.',
  });
  await provider.ask([user('Pay'), step(call('{"paid":true}', { input: '{"n":1}' }))]);
  expect(provider.last().userTexts).toEqual(['Pay\n\n[Your call of shop_pay with {"n":1} returned:]\n{"paid":true}']);
});

test('gives OpenRouter its reasoning details back, joined', async () => {
  const piece = (fields: object) => ({ type: 'reasoning.text', index: 0, ...fields });
  const encrypted = { type: 'reasoning.encrypted', index: 1, data: 'opaque' };
  const provider = await startProvider(chatCompletions, [
    (response) =>
      writeEvents(response, [
        chunk({ reasoning: 'Let ', reasoning_details: [piece({ text: 'Let ' })] }),
        chunk({ reasoning: 'me.', reasoning_details: [piece({ text: 'me.' })] }),
        chunk({ reasoning_details: [piece({ signature: 'signed' }), encrypted] }),
        ...chatCompletions.events({ calls: [{ name: 'shop_pay', text: '{}' }] }),
      ]).end(),
  ]);
  await provider.ask([user('Hello'), settle(await provider.ask())]);
  expect((JSON.parse(provider.last().raw) as { messages: unknown[] }).messages[2]).toMatchObject({
    reasoning_content: 'Let me.',
    reasoning_details: [piece({ text: 'Let me.', signature: 'signed' }), encrypted],
  });
});
