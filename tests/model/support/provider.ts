import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { ModelConfig } from '../../../server/config';
import { parseExact } from '../../../server/json/exact';
import { createModel } from '../../../server/model/index';
import type { Tuning } from '../../../server/model/provider-model';
import type { Retrying, StepRequest, Turn } from '../../../server/model/types';
import { anthropicMessages } from './anthropic-messages';
import { chatCompletions } from './chat-completions';
import { gemini } from './gemini';
import { openaiResponses } from './openai-responses';
import { tool, user } from './turns';
import { demand, type Reply, type Seen, type Wire } from './wire';

export const WIRES = [chatCompletions, openaiResponses, anthropicMessages, gemini];
export const KEY = 'test-key-0123456789';

export type Received = Seen & { raw: string; url?: string };
export type Action = Reply | ((response: ServerResponse) => unknown);

export function writeEvents(response: ServerResponse, events: unknown[]) {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events)
    response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\r\n\r\n`);
  return response;
}

export const failWith =
  (status: number, body: unknown, headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

type Options = {
  config?: Partial<ModelConfig>;
  path?: string;
  tuning?: Tuning;
  refuse?(request: Received): string | false;
};

/** A loopback provider and a model that calls it. It plays `script` in order, and then says "Done." */
export async function startProvider(wire: Wire, script: Action[] = [], options: Options = {}) {
  const requests: Received[] = [];
  const refusals: string[] = [];
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const raw = await text(request);
    try {
      demand(request.url?.startsWith(wire.path) && request.headers[wire.keyHeader]?.includes(KEY), 'Wrong path or key');
      JSON.parse(raw, (key, value: unknown) => {
        demand(
          [key, value].every((each) => typeof each !== 'string' || each.isWellFormed()),
          'no low surrogate in string',
        );
        return value;
      });
      const received = { ...wire.read(parseExact(raw) as never), raw, url: request.url };
      const refusal = options.refuse?.(received);
      demand(!refusal, String(refusal));
      requests.push(received);
    } catch (error) {
      refusals.push((error as Error).message);
      return failWith(400, wire.errorBody(400, (error as Error).message))(response);
    }
    const action = script.shift() ?? { text: ['Done.'] };
    return typeof action === 'function' ? action(response) : writeEvents(response, wire.events(action)).end();
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const logged: string[] = [];
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${options.path ?? '/v1'}`;
  const model = await createModel(
    { id: wire.id, url, key: KEY, concurrency: 1, ...options.config },
    pino({}, { write: (line) => void logged.push(line) }),
    { delaysMs: [1, 1, 1], ...options.tuning },
  );
  const retries: Retrying[] = [];
  const tools = [tool('shop', 'pay')];
  const ask = (turns: Turn[] = [user('Hello')], request: Partial<StepRequest> = {}) =>
    model.step({
      system: 'Be helpful.',
      turns,
      tools,
      signal: new AbortController().signal,
      onProgress() {},
      onRetry: (retrying) => void retries.push(retrying),
      ...request,
    });
  return { ask, server, requests, refusals, retries, logged, last: () => requests.at(-1)! };
}
