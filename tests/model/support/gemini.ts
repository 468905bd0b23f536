import { demand, demandObjectSchema, isObject, nothingSeen, type Declared, type Schema, type Wire } from './wire';

type Part = {
  text?: string;
  thoughtSignature?: string;
  functionCall?: { name: string; args: unknown };
  functionResponse?: { response: { content: string | { error: string } } };
};
type Body = {
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations: (Declared & { parametersJsonSchema: Schema })[] }[];
};

const NO_SIGNATURE = 'skip_thought_signature_validator';

const candidate = (parts: string) => `{"candidates":[{"content":{"role":"model","parts":[${parts}]}}]}`;

export const gemini: Wire = {
  id: 'google/gemini-3-pro',
  path: '/v1/models/gemini-3-pro:streamGenerateContent?alt=sse',
  keyHeader: 'x-goog-api-key',
  read({ contents, tools = [] }: Body) {
    const seen = nothingSeen();
    for (const { name, description, parametersJsonSchema } of tools.flatMap((tool) => tool.functionDeclarations)) {
      demandObjectSchema(parametersJsonSchema);
      seen.tools.push({ name, description, schema: parametersJsonSchema });
    }
    let previous = 'model';
    let open = 0;
    for (const { role, parts } of contents) {
      demand(parts.length > 0 && parts.every(({ text }) => text !== ''), 'contents.parts must not be empty');
      demand(
        role === 'user' || previous === 'user',
        'Please ensure that a model turn comes immediately after a user turn',
      );
      const calls = parts.filter((part) => part.functionCall);
      const responses = parts.flatMap((part) => part.functionResponse ?? []);
      demand(responses.length === open, 'The number of function response parts must equal the number of calls');
      demand(calls.length === 0 || calls[0]?.thoughtSignature, 'Function call is missing a thought_signature');
      for (const { functionCall } of calls) {
        demand(functionCall?.name && isObject(functionCall.args), 'Invalid value at function_call.args');
        seen.calls.push({ name: functionCall.name, input: functionCall.args });
      }
      for (const { content } of responses.map(({ response }) => response)) {
        seen.results.push(
          typeof content === 'string' ? { text: content, isError: false } : { text: content.error, isError: true },
        );
      }
      seen.signatures.push(
        ...parts.flatMap((part) => part.thoughtSignature ?? []).filter((each) => each !== NO_SIGNATURE),
      );
      if (role === 'user') seen.userTexts.push(...parts.flatMap((part) => part.text ?? []));
      [previous, open] = [role, calls.length];
    }
    demand(previous === 'user', 'Please ensure that multiturn requests end with a user role or a function response');
    return seen;
  },
  events({ reasoning, text = [], calls = [], end }) {
    const signature = reasoning ? `,"thoughtSignature":"${reasoning.signature}"` : '';
    const finishReason = end ? { length: 'MAX_TOKENS', filter: 'SAFETY' }[end] : 'STOP';
    return [
      ...(reasoning?.text ? [candidate(JSON.stringify({ text: reasoning.text, thought: true }))] : []),
      ...text.map((piece) => candidate(JSON.stringify({ text: piece }))),
      ...calls.map(({ id, name, text }, index) =>
        candidate(
          `{"functionCall":{${id ? `"id":"${id}",` : ''}"name":"${name}","args":${text}}${index ? '' : signature}}`,
        ),
      ),
      JSON.stringify({ candidates: [{ finishReason }] }),
    ];
  },
  overloadedEvent: { error: { code: 503, message: 'Overloaded', status: 'UNAVAILABLE' } },
  errorBody: (code, message) => ({ error: { code, message, status: 'INVALID_ARGUMENT' } }),
  tooLong: 'The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).',
  badSignature: 'Corrupted thought signature.',
};
