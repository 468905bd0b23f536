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

type Block = Record<'type' | 'text' | 'id' | 'name' | 'tool_use_id' | 'content' | 'data', string> & {
  signature?: string;
  is_error?: boolean;
  input?: unknown;
};
type Body = {
  system?: Block[];
  messages: { role: string; content: Block[] }[];
  tools?: (Declared & { input_schema: Schema })[];
  max_tokens: number;
};

export const anthropicMessages: Wire = {
  id: 'anthropic/claude-sonnet-4-5',
  path: '/v1/messages',
  keyHeader: 'x-api-key',
  read({ system = [], messages, tools = [], max_tokens }: Body) {
    const seen = nothingSeen();
    demand(max_tokens > 0, 'max_tokens: Field required');
    for (const { name, description, input_schema } of tools) {
      demandObjectSchema(input_schema);
      demand(
        Object.keys(input_schema.properties ?? {}).every((key) => /^[\w.-]{1,64}$/.test(key)),
        'Property keys should match pattern',
      );
      seen.tools.push({ name, description, schema: input_schema });
    }
    for (const block of [...system, ...messages.flatMap(({ content }) => content)]) {
      demand(block.type !== 'text' || block.text.trim(), 'text content blocks must contain non-whitespace text');
    }
    demand(messages[0]?.role === 'user', 'first message must use the "user" role');
    demand(messages.at(-1)?.role === 'user', 'This model does not support assistant message prefill');
    const ids = new Set();
    let open: string[] = [];
    for (const { role, content } of messages) {
      demand(content.length > 0, 'all messages must have non-empty content');
      demand(
        open.every((id, at) => content[at]?.tool_use_id === id),
        'tool_use ids were found without tool_result blocks immediately after',
      );
      demand(content.filter(({ type }) => type === 'tool_result').length === open.length, 'unexpected tool_use_id');
      open = [];
      for (const block of content) {
        if (block.type === 'text' && role === 'user') seen.userTexts.push(block.text);
        if (block.type.endsWith('thinking')) seen.signatures.push(block.signature ?? block.data);
        if (block.type === 'tool_result') seen.results.push({ text: block.content, isError: block.is_error === true });
        if (block.type !== 'tool_use') continue;
        demandName(block.name);
        demand(/^[\w-]+$/.test(block.id) && !ids.has(block.id), 'tool_use ids must be unique');
        demand(isObject(block.input), 'tool_use.input: Input should be a valid dictionary');
        ids.add(block.id);
        open.push(block.id);
        seen.calls.push({ name: block.name, input: block.input });
      }
    }
    return seen;
  },
  events({ reasoning, text = [], calls = [], end }) {
    const events: object[] = [
      { type: 'message_start', message: { id: 'msg_1', usage: { input_tokens: 1 } } },
      { type: 'ping' },
    ];
    let index = 0;
    function block(content_block: object, deltas: object[]) {
      events.push(
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      );
      index++;
    }
    if (reasoning?.text) {
      block({ type: 'thinking', thinking: '' }, [
        { type: 'thinking_delta', thinking: reasoning.text },
        { type: 'signature_delta', signature: reasoning.signature },
      ]);
    } else if (reasoning) {
      block({ type: 'redacted_thinking', data: reasoning.signature }, []);
    }
    if (text.length)
      block(
        { type: 'text', text: '' },
        text.map((piece) => ({ type: 'text_delta', text: piece })),
      );
    for (const { id = '', name, text } of calls) {
      block(
        { type: 'tool_use', id, name, input: {} },
        halves(text).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      );
    }
    const stop_reason = end ? { length: 'max_tokens', filter: 'refusal' }[end] : calls.length ? 'tool_use' : 'end_turn';
    return toJson([
      ...events,
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]);
  },
  overloadedEvent: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  errorBody: (_, message) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),
  tooLong: 'prompt is too long: 213462 tokens > 200000 maximum',
  badSignature: 'messages.1.content.0: Invalid `signature` in `thinking` block',
};
