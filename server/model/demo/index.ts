import type { Model, StepPart, StepRequest } from '../types';

function reply({ turns, tools }: StepRequest): StepPart[] {
  const last = turns.at(-1);
  if (last?.role === 'assistant') {
    return [{ type: 'text', text: last.parts.map((part) => (part.type === 'tool' ? part.output : '')).join('\n\n') }];
  }
  const [, name, text = '{}'] = /^\/call (\S+)(?: (.+))?/s.exec(last?.text ?? '') ?? [];
  const tool = tools.find(({ toolName }) => toolName === name);
  return [tool ? { type: 'tool', name: tool.name, text } : { type: 'text', text: 'Try `/call <tool> <json>`.' }];
}

export function createDemoModel(): Model {
  return {
    label: 'demo',
    historyBytes: 1_000_000,
    step(request) {
      const parts = reply(request);
      request.onProgress(parts);
      return Promise.resolve(parts);
    },
  };
}
