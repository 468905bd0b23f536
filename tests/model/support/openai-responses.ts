import { parseExact } from '../../../server/json/exact';
import {
  demand,
  demandName,
  demandObjectSchema,
  halves,
  nothingSeen,
  toJson,
  type Declared,
  type Schema,
  type Wire,
} from './wire';

type Item = Record<
  'type' | 'id' | 'role' | 'encrypted_content' | 'name' | 'call_id' | 'arguments' | 'output',
  string
> & { content: { text: string }[] };
type Body = {
  input: Item[];
  tools?: (Declared & { parameters: Schema; strict?: boolean })[];
  store?: boolean;
  include: string[];
};

export const openaiResponses: Wire = {
  id: 'openai/gpt-5',
  path: '/v1/responses',
  keyHeader: 'authorization',
  read({ input, tools = [], store, include }: Body) {
    const seen = nothingSeen();
    demand(store === false && include.includes('reasoning.encrypted_content'), 'This server stores nothing');
    for (const { name, description, parameters, strict } of tools) {
      demandObjectSchema(parameters);
      demand(strict === false, 'Optional arguments would become required');
      seen.tools.push({ name, description, schema: parameters });
    }
    const open = new Set();
    input.forEach((item, at) => {
      demand(item.type !== 'item_reference', `Item with id '${item.id}' not found.`);
      if (item.role === 'user') seen.userTexts.push(...item.content.map(({ text }) => text));
      if (item.type === 'reasoning') {
        const next = input[at + 1];
        demand(next && next.role !== 'user', `Item '${item.id}' was provided without its required following item.`);
        seen.signatures.push(item.encrypted_content);
      } else if (item.type === 'function_call') {
        demandName(item.name);
        demand(item.call_id.length <= 64 && !open.has(item.call_id), 'Invalid call_id');
        open.add(item.call_id);
        seen.calls.push({ name: item.name, input: parseExact(item.arguments) });
      } else if (item.type === 'function_call_output') {
        demand(open.delete(item.call_id), 'No tool call found for function call output');
        seen.results.push({ text: item.output });
      }
    });
    demand(open.size === 0, 'No tool output found for function call');
    return seen;
  },
  events({ reasoning, text = [], calls = [], end }) {
    const events: object[] = [{ type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-5' } }];
    let output_index = 0;
    function item(added: Record<string, string>, deltas: object[], done: object = {}) {
      events.push(
        { type: 'response.output_item.added', output_index, item: added },
        ...deltas.map((delta) => ({ ...delta, item_id: added.id, output_index })),
        { type: 'response.output_item.done', output_index, item: { ...added, ...done } },
      );
      output_index++;
    }
    if (reasoning) {
      const summary = { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: reasoning.text };
      item({ type: 'reasoning', id: 'rs_1' }, reasoning.text ? [summary] : [], {
        encrypted_content: reasoning.signature,
      });
    }
    if (text.length)
      item(
        { type: 'message', id: 'msg_1' },
        text.map((delta) => ({ type: 'response.output_text.delta', delta })),
      );
    calls.forEach(({ id = '', name, text }, index) =>
      item(
        { type: 'function_call', id: `fc_${index}`, call_id: id, name, arguments: '' },
        halves(text).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
        { arguments: text, status: end && index === calls.length - 1 ? 'incomplete' : 'completed' },
      ),
    );
    const incomplete_details = end && { reason: { length: 'max_output_tokens', filter: 'content_filter' }[end] };
    const response = { incomplete_details, usage: { input_tokens: 1, output_tokens: 1 } };
    return toJson([...events, { type: end ? 'response.incomplete' : 'response.completed', response }]);
  },
  overloadedEvent: {
    type: 'error',
    sequence_number: 9,
    error: { type: 'server_error', code: 'server_error', message: 'Overloaded' },
  },
  errorBody: (_, message) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),
  tooLong: 'Your input exceeds the context window of this model. Please adjust your input and try again.',
  badSignature: 'The encrypted content for item rs_1 could not be verified.',
};
