import { pino } from 'pino';
import { afterEach, expect, test, vi } from 'vitest';
import { readConfig, SettingError } from '../../server/config';
import { createModel } from '../../server/model/index';
import { anthropicMessages } from './support/anthropic-messages';
import { chatCompletions } from './support/chat-completions';
import { KEY, startProvider } from './support/provider';

afterEach(() => vi.unstubAllEnvs());

const url = 'http://127.0.0.1/v1';

test.each([
  [{ FERMATA_MODEL: 'openai/gpt-5' }, 'FERMATA_MODEL_KEY or OPENAI_API_KEY'],
  [{ FERMATA_MODEL: 'anthropic/claude' }, 'FERMATA_MODEL_KEY or ANTHROPIC_API_KEY'],
  [{ FERMATA_MODEL: 'google/gemini' }, 'FERMATA_MODEL_KEY or GOOGLE_GENERATIVE_AI_API_KEY'],
  [{ FERMATA_MODEL: 'openai-compatible/llama' }, 'FERMATA_MODEL_URL is required'],
  [
    { FERMATA_MODEL: 'openai/gpt-5', FERMATA_MODEL_URL: url, FERMATA_MODEL_KEY: '“quoted”' },
    'FERMATA_MODEL_KEY must be',
  ],
  [
    { FERMATA_MODEL: 'openai-compatible/llama', FERMATA_MODEL_URL: 'http://me:pw@127.0.0.1/v1' },
    'FERMATA_MODEL_URL must',
  ],
])('refuses %j', async (variables, message) => {
  for (const name of ['OPENAI', 'ANTHROPIC', 'GOOGLE_GENERATIVE_AI', 'GEMINI']) vi.stubEnv(`${name}_API_KEY`, '');
  const thrown = await createModel(readConfig(variables).model, pino({ enabled: false })).catch(
    (error: unknown) => error,
  );
  expect(thrown).toBeInstanceOf(SettingError);
  expect((thrown as Error).message).toContain(message);
});

test('reads the provider’s usual key variable, as saved on Windows', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', `${KEY}\r`);
  const provider = await startProvider(anthropicMessages, [], { config: { key: undefined } });
  expect(await provider.ask()).toMatchObject([{ text: 'Done.' }]);
});

test('never hands OpenAI’s key to a compatible server', async () => {
  vi.stubEnv('OPENAI_API_KEY', KEY);
  const provider = await startProvider(chatCompletions, [], { config: { key: undefined } });
  await expect(provider.ask()).rejects.toThrow('Wrong path or key');
});

test.each([
  ['/v1/', '/v1/chat/completions'],
  ['/v1/chat/completions', '/v1/chat/completions'],
  ['/v1?api-version=1', '/v1/chat/completions?api-version=1'],
])('takes a URL that ends in %s', async (path, requested) => {
  const provider = await startProvider(chatCompletions, [], { path });
  await provider.ask();
  expect(provider.last().url).toBe(requested);
  expect(JSON.parse(provider.last().raw)).toMatchObject({ model: 'org/model' });
});

test.each([
  ['google/gemini', url, 512],
  ['openai-compatible/gpt-5', 'https://api.openai.com/v1', 128],
  ['openai-compatible/llama', url, undefined],
])('%s at %s is known to take %s tools', async (id, address, maxTools) => {
  const model = await createModel({ id, url: address, key: KEY, concurrency: 1 }, pino({ enabled: false }));
  expect(model.maxTools).toBe(maxTools);
});
