import { createOpenAI } from '@ai-sdk/openai';
import type { Connection, Provider } from './types';

// What OpenAI stores expires, and a wait may outlast it. With `store` off, reasoning comes back encrypted for us to keep.
const providerOptions = { openai: { store: false } };

export function connect({ modelName, ...settings }: Connection): Provider {
  const model = createOpenAI(settings).responses(modelName);
  return {
    model,
    // Unless `strict` is off, this API makes every optional argument required.
    stream: (call) =>
      model.doStream({ ...call, tools: call.tools.map((tool) => ({ ...tool, strict: false })), providerOptions }),
    ownMetadata: (metadata) => metadata?.openai && metadata,
    argumentsAs: 'text',
  };
}
