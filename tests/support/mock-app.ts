import type { EndedEvent } from 'fermata-sdk/wire';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { serveOnLoopback } from './loopback';

export type Invocation = {
  headers: IncomingHttpHeaders;
  raw: string;
  /** The delegated token. */
  token: string;
  context: { conversationId: string; runId: string; toolCallId: string; toolName: string };
  response: ServerResponse;
};

/** A `body` that is a string or bytes is sent as it is. */
export type Answer = { status?: number; headers?: Record<string, string>; body: unknown };

export type Handler = (invocation: Invocation) => Answer | Promise<Answer>;

export const defer = (deferredToolResult: unknown): Answer => ({ body: { _sota: { deferredToolResult } } });

/** An app backend. A tool call's `key` argument picks its handler. */
export async function startMockApp() {
  const handlers = new Map<string, Handler>();
  const notices: (EndedEvent & { authorization?: string })[] = [];
  const behaviour = { noticeStatus: (_event: EndedEvent): number | Promise<number> => 200 };

  const server = await serveOnLoopback(async ({ url, headers }, raw, response) => {
    if (url === '/health') return response.end('{}');
    const { body, context } = JSON.parse(raw) as {
      body: { event: EndedEvent; input: { key: string } };
      context: Invocation['context'];
    };
    if (url === '/events') {
      notices.push({ ...body.event, authorization: headers.authorization });
      return response.writeHead(await behaviour.noticeStatus(body.event)).end();
    }
    const token = String(headers['x-sota-core-token'] ?? '');
    const answer = await handlers.get(body.input.key)!({ headers, raw, token, context, response });
    const isRaw = typeof answer.body === 'string' || Buffer.isBuffer(answer.body);
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers });
    response.end(isRaw ? answer.body : JSON.stringify(answer.body));
  });

  return { ...server, handlers, notices, behaviour };
}
