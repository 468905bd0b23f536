import { createAnthropic } from '@ai-sdk/anthropic';
import type { Connection, Provider } from './types';

export function connect({ modelName, ...settings }: Connection): Provider {
  const model = createAnthropic(settings)(modelName);
  return {
    model,
    stream: (call) => model.doStream(call),
    ownMetadata: (metadata) => metadata?.anthropic && metadata,
    argumentsAs: 'object',
    argumentName: /^[\w.-]{1,64}$/,
  };
}
