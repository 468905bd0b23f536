import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import type { Turn } from './types';

export function toPrompt(system: string, turns: Turn[]): LanguageModelV3Prompt {
  const prompt: LanguageModelV3Prompt = [{ role: 'system', content: system }];
  for (const turn of turns) {
    if (turn.role === 'user') {
      prompt.push({ role: 'user', content: [{ type: 'text', text: turn.text }] });
      continue;
    }
    prompt.push({
      role: 'assistant',
      content: turn.parts.map((part) =>
        part.type === 'tool'
          ? { type: 'tool-call', toolCallId: part.id, toolName: part.name, input: part.input }
          : { type: part.type, text: part.text },
      ),
    });
    prompt.push({
      role: 'tool',
      content: turn.parts
        .filter((part) => part.type === 'tool')
        .map(({ id, name, output, isError }) => ({
          type: 'tool-result',
          toolCallId: id,
          toolName: name,
          output: { type: isError ? 'error-text' : 'text', value: output },
        })),
    });
  }
  return prompt;
}
