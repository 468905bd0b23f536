import type { Logger } from 'pino';
import { SettingError, type ModelConfig } from '../config';
import { toPrompt } from './prompt';
import { ModelError, type Model, type StepPart } from './types';

export async function createModel(config: ModelConfig, log: Logger): Promise<Model> {
  if (config.id === 'demo') return (await import('./demo/index')).createDemoModel();
  if (!config.url) throw new SettingError('FERMATA_MODEL_URL is required with an openai-compatible/ model.');
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const provider = createOpenAICompatible({ name: 'compatible', baseURL: config.url, apiKey: config.key });
  const model = provider(config.id.slice(config.id.indexOf('/') + 1));
  return {
    label: config.id,
    historyBytes: 1_000_000,
    async step({ system, turns, tools, signal, onProgress }) {
      const parts = new Map<string, StepPart>();
      const live: StepPart[] = [];
      try {
        const { stream } = await model.doStream({
          prompt: toPrompt(system, turns),
          tools: tools.map(({ name, description, inputSchema }) => ({
            type: 'function',
            name,
            description,
            inputSchema,
          })),
          abortSignal: signal,
        });
        for await (const event of stream) {
          if (event.type === 'error') throw event.error;
          if (event.type === 'text-start' || event.type === 'tool-input-start') {
            const part: StepPart =
              event.type === 'text-start'
                ? { type: 'text', text: '' }
                : { type: 'tool', name: event.toolName, text: '' };
            parts.set(event.id, part);
            live.push(part);
          } else if (event.type === 'text-delta' || event.type === 'tool-input-delta') {
            const part = parts.get(event.id);
            if (part) part.text += event.delta;
            onProgress(live);
          }
        }
      } catch (error) {
        signal.throwIfAborted();
        log.warn('A model step failed');
        throw new ModelError('model_unavailable', (error as Error).message);
      }
      return live;
    },
  };
}
