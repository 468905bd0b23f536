import { parseExact } from '../../../server/json/exact';
import {
  demand,
  demandName,
  demandObjectSchema,
  halves,
  isObject,
  nothingSeen,
  toJson,
  type Declared,
  type Schema,
  type Wire,
} from './wire';

type Call = {
  id: string;
  function: { name: string; arguments: string };
  extra_content?: { google: { thought_signature: string } };
};
type Body = {
  messages: { role: string; content: string; tool_call_id?: string; tool_calls?: Call[] }[];
  tools?: { function: Declared & { parameters: Schema } }[];
};

export const chunk = (delta: object, finish_reason: string | null = null) => ({
  id: 'chatcmpl-1',
  choices: [{ index: 0, delta, finish_reason }],
});

/** As strict as vLLM with a Mistral template, and it signs calls as Gemini's compatible endpoint does. */
export const chatCompletions: Wire = {
  id: 'openai-compatible/org/model',
  path: '/v1/chat/completions',
  keyHeader: 'authorization',
  read({ messages, tools }: Body) {
    const seen = nothingSeen();
    demand(tools?.length !== 0, '[] is too short - tools');
    for (const { function: tool } of tools ?? []) {
      demandObjectSchema(tool.parameters);
      seen.tools.push({ name: tool.name, description: tool.description, schema: tool.parameters });
    }
    const ids = new Set();
    const open = new Set();
    let previous = 'system';
    for (const message of messages.slice(messages[0]?.role === 'system' ? 1 : 0)) {
      const allowed: Record<string, string[]> = {
        system: ['user'],
        user: ['assistant'],
        assistant: ['user', 'tool'],
        tool: ['tool', 'assistant'],
      };
      demand(allowed[previous]?.includes(message.role), `Unexpected role '${message.role}' after role '${previous}'`);
      previous = message.role;
      if (message.role === 'tool') {
        demand(open.delete(message.tool_call_id), 'A result answers no call');
        seen.results.push({ text: message.content });
        continue;
      }
      demand(open.size === 0, 'Not the same number of function calls and responses');
      demand(message.content || message.tool_calls, 'A message must have either content or tool_calls');
      if (message.role === 'user') seen.userTexts.push(message.content);
      for (const { id, function: call, extra_content } of message.tool_calls ?? []) {
        demand(
          /^[a-zA-Z0-9]{9}$/.test(id) && !ids.has(id),
          `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9`,
        );
        demandName(call.name);
        const input = parseExact(call.arguments);
        demand(isObject(input), 'Arguments must be an object');
        ids.add(id);
        open.add(id);
        seen.calls.push({ name: call.name, input });
        if (extra_content) seen.signatures.push(extra_content.google.thought_signature);
      }
    }
    demand(open.size === 0 && ['user', 'tool'].includes(previous), 'Expected last role User or Tool');
    return seen;
  },
  events({ reasoning, text = [], calls = [], end }) {
    const signed = reasoning && { google: { thought_signature: reasoning.signature } };
    return toJson([
      chunk({ role: 'assistant', reasoning_content: reasoning?.text }),
      ...text.map((content) => chunk({ content })),
      ...calls.flatMap(({ id, name, text }, index) => [
        chunk({
          tool_calls: [{ index, id, function: { name, arguments: '' }, extra_content: index ? undefined : signed }],
        }),
        ...halves(text).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
      ]),
      chunk({}, end ? { length: 'length', filter: 'content_filter' }[end] : calls.length ? 'tool_calls' : 'stop'),
    ]);
  },
  overloadedEvent: { ...chunk({}, 'error'), error: { code: 502, message: 'Overloaded' } },
  errorBody: (code, message) => ({ object: 'error', message, code }),
  tooLong: "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens.",
  badSignature: 'Corrupted thought signature.',
};
