import { z } from 'zod';
import { type Handler, parseJson } from './http';
import type { Run } from './run';

const KEY_LENGTH = 36;

const requestSchema = z.object({
  stream: z.literal(true),
  messages: z.array(z.object({ role: z.string(), content: z.string().nullish() })),
  tools: z.tuple([z.object({ function: z.object({ name: z.string() }) })], z.unknown()).optional(),
});

function event(delta: object, finishReason: string | null = null): string {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model: 'mock', choices })}\n\n`;
}

const OPENING = event({ role: 'assistant', content: '' });
const DONE = 'data: [DONE]\n\n';
const ANSWER = ['The', ' expense', ' was', ' approved', '.'].map((content) => event({ content })).join('');
const TEXT_REPLY = OPENING + ANSWER + event({}, 'stop') + DONE;
const CALLS_END = event({}, 'tool_calls') + DONE;

function callsReply({ key, calls }: Run, name: string): string {
  let reply = OPENING;
  for (let index = 0; index < calls; index++) {
    const head = { index, id: `call_${index}`, type: 'function', function: { name, arguments: '' } };
    reply += event({ tool_calls: [head] });
    reply += event({ tool_calls: [{ index, function: { arguments: JSON.stringify({ key, index }) } }] });
  }
  return reply + CALLS_END;
}

function checkResults(run: Run, results: string[]): void {
  const holdsEach = results.every((result, index) => result.split(run.receipt(index)).length === 2);
  if (results.length !== run.calls || !holdsEach) throw new Error('A model request did not hold each outcome once.');
}

/** Chat completions, streamed with no delay. It makes a run's calls, and answers their results with text. */
export function mockModel(find: (key: string) => Run): Handler {
  return (_request, body, response) => {
    const arrivedAt = performance.now();
    const { messages, tools } = requestSchema.parse(parseJson(body));
    const asked = messages.findLastIndex(({ role }) => role === 'user');
    const run = find(messages[asked]?.content?.slice(-KEY_LENGTH) ?? '');
    if (++run.modelRequests === 1 && run.fate === 'refused') return void response.writeHead(400).end('{}');

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (run.modelRequests === 1 && run.calls > 0)
      return void response.end(callsReply(run, tools?.[0].function.name ?? ''));
    if (run.modelRequests > 2) throw new Error('A model step was sent twice.');
    const results = messages.slice(asked).flatMap(({ role, content }) => (role === 'tool' ? [content ?? ''] : []));
    if (run.fate === 'completed') checkResults(run, results);
    response.end(TEXT_REPLY);
    run.resumed.reach(arrivedAt);
  };
}
