import { describe, expect, test } from 'vitest';
import { suggestions } from '../../examples/suggestions';
import { createDemoModel } from '../../server/model/demo/index';
import type { StepRequest, Turn } from '../../server/model/types';
import { call, said, step, tool, user } from './support/turns';

const exampleTools = suggestions.flatMap(({ calls }) => calls.map(({ appId, toolName }) => tool(appId, toolName)));
const tools = [
  tool('shop', 'pay', { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] }),
  tool('shop', 'find'),
  tool('library', 'find'),
];

function ask(turns: Turn[], request: Partial<StepRequest> = {}) {
  const { signal } = new AbortController();
  return createDemoModel().step({ system: '', turns, tools, signal, onProgress() {}, onRetry() {}, ...request });
}

const answer = async (...turns: Turn[]) => (await ask(turns)).map(({ text }) => text).join('');
const failed = (error: unknown, rest = {}) => call(JSON.stringify({ error, ...rest }), { isError: true });

describe.concurrent('the demo model', () => {
  test.each(
    suggestions.flatMap(({ prompt, calls }) =>
      Object.entries(prompt).map(([language, text]) => ({ language, text, calls })),
    ),
  )('makes the calls of "$text"', async ({ language, text, calls }) => {
    const [opening, ...made] = await ask([user(text.normalize('NFD'))], { tools: exampleTools });
    expect(opening?.text).toMatch({ en: /I will/, vi: /Tôi/, ja: /ます/ }[language]!);
    expect(made).toEqual(
      calls.map(({ appId, toolName, input }) => ({
        type: 'tool',
        name: `${appId}_${toolName}`,
        text: JSON.stringify(input),
      })),
    );
  });

  test('says when a suggestion’s app is not installed', async () => {
    expect(await answer(user(suggestions[0]!.prompt.en))).toContain('FERMATA_EXAMPLES=1');
  });

  test('otherwise streams what it is and how to set a real model', async () => {
    const progress: string[] = [];
    const { text } = (await ask([user('Hello')], { onProgress: ([part]) => progress.push(part!.text) }))[0]!;
    expect(text).toMatch(/demo model[^]*\/call pay \{"amount":1\}[^]*```sh\nFERMATA_MODEL=/);
    expect(progress.slice(0, 2)).toEqual(['I ', 'I am ']);
  });

  test('calls tools in parallel, with their arguments as typed', async () => {
    const message =
      '/call pay {"id": 9007199254740993}\r\n/call library/find {\r\n "a": "/call"\r\n}\r\n/call shop/find';
    expect(await ask([user(message)])).toEqual([
      { type: 'tool', name: 'shop_pay', text: '{"id": 9007199254740993}' },
      { type: 'tool', name: 'library_find', text: '{\r\n "a": "/call"\r\n}' },
      { type: 'tool', name: 'shop_find', text: '{}' },
    ]);
  });

  test.each([
    ['/call', 'needs the name of a tool'],
    ['/call nope {}', 'No installed tool is named `nope`'],
    ['/call find {}', '`shop/find`, `library/find`'],
    ['/call pay {amount: 1}', 'are not a JSON object'],
    ['/call pay {}\n/call pay [1]', 'are not a JSON object: `[1]`'],
  ])('calls nothing for %j, and says why', async (message, help) => {
    expect(await ask([user(message)])).toEqual([{ type: 'text', text: expect.stringContaining(help) }]);
  });

  test('answers from each result', async () => {
    const text = await answer(
      user('Go'),
      step(
        call('{"summary":"Paid.","id":9007199254740993}'),
        call('null'),
        call('{"cut": "he\n[truncated]'),
        failed({ code: 'declined', message: 'No funds.' }),
        failed({ code: 'operation_cancelled', message: 'Dismissed.' }),
        failed({ code: 'operation_expired', message: 'Too late.' }),
      ),
    );
    expect(text.split('\n\n')).toEqual([
      '`pay` finished. Paid.',
      '| Field | Value |\n| --- | --- |\n| id | 9007199254740993 |',
      '`pay` finished.',
      '```json\nnull\n```',
      '`pay` finished.',
      '```text\n{"cut": "he\n[truncated]\n```',
      '`pay` failed. No funds.',
      '`pay` was cancelled. Dismissed.',
      '`pay` expired before it finished. Too late.',
    ]);
  });

  test('keeps an app’s text from acting as Markdown', async () => {
    const text = await answer(user('Go'), step(call('{"summary":"![x](y)\\n# <b>","a|b":"*"}'), call('["```"]')));
    expect(text).toContain('!\\[x\\](y) # \\<b\\>');
    expect(text).toContain('| a\\|b | \\* |');
    expect(text).toContain('````json');
  });

  test('tells of a late outcome once', async () => {
    const lateOutcome = { status: 'completed', result: { summary: 'Paid $29.' } };
    const turns = [user('Pay'), step(failed({ code: 'operation_cancelled' }, { lateOutcome })), user('Well?')];
    const told = await answer(...turns);
    expect(told).toMatch(/^\*\*Update:\*\* `pay` went through after the wait had ended. Paid \$29\./);
    expect(await answer(...turns, said(told), user('And now?'))).not.toContain('Update');
  });

  test('stops when aborted', async () => {
    const stop = new AbortController();
    await expect(ask([user('Hello')], { signal: stop.signal, onProgress: () => stop.abort('stopped') })).rejects.toBe(
      'stopped',
    );
  });
});
