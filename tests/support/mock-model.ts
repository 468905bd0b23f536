import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { serveOnLoopback } from './loopback';

type WireMessage = {
  role: string;
  content: string | { text: string }[] | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
};
export type ModelRequest = { messages: WireMessage[]; tools?: { function: { name: string; description: string } }[] };

/** A call for the model to make: of the tool with this description, or else of this very name. */
export type ScriptedCall = { description: string; arguments: string };

export type Stream = { say: (text: string) => void; response: ServerResponse };

export type Script = {
  /** The user message that selects this script. */
  prompt: string;
  requests: ModelRequest[];
  /** Runs before each reply, counted from 1. It may stream text, wait, or end the response itself. */
  beforeReply?: (count: number, stream: Stream) => unknown;
};

export const textOf = ({ content }: WireMessage) =>
  Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? '');

export const resultsIn = (request: ModelRequest | undefined) =>
  (request?.messages ?? []).filter(({ role }) => role === 'tool').map(textOf);

/** Hosted providers insist that each call is answered once, right after the message that made it. */
function whyRefused({ messages }: ModelRequest) {
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  if (new Set(ids).size !== ids.length) return 'a tool call id is used twice';
  let awaited: string[] = [];
  for (const message of messages) {
    if (message.role === 'tool' && awaited.shift() !== message.tool_call_id) return 'a result is out of place';
    if (message.role === 'tool') continue;
    if (awaited.length > 0) break;
    awaited = (message.tool_calls ?? []).map(({ id }) => id);
  }
  return awaited.length > 0 ? 'a tool call has no result' : undefined;
}

/** A streaming chat-completions server. It makes a script's steps of calls in turn, and then says "Done." */
export async function startMockModel() {
  const scripts = new Map<string, Script & { steps: ScriptedCall[][] }>();
  const refusals: string[] = [];

  const server = await serveOnLoopback(async (_request, body, response) => {
    const request = JSON.parse(body) as ModelRequest;
    const refusal = whyRefused(request);
    if (refusal) {
      refusals.push(refusal);
      return response.writeHead(400).end(JSON.stringify({ error: { message: refusal } }));
    }
    const send = (delta: object, finish_reason: string | null = null) => {
      if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    };
    const script = scripts.get(/\[script [\da-f-]{36}\]/.exec(body)?.[0] ?? '');
    script?.requests.push(request);
    await script?.beforeReply?.(script.requests.length, { say: (content) => send({ content }), response });
    if (response.writableEnded || response.destroyed) return;

    const calls = script?.steps[request.messages.filter(({ tool_calls }) => tool_calls?.length).length];
    for (const [index, call] of (calls ?? []).entries()) {
      const offered = request.tools?.find((tool) => tool.function.description === call.description);
      const requested = { name: offered?.function.name ?? call.description, arguments: call.arguments };
      // Real providers reuse ids like this from step to step.
      send({ tool_calls: [{ index, id: `call_${index}`, type: 'function', function: requested }] });
    }
    if (!calls) send({ content: 'Done.' });
    send({}, calls ? 'tool_calls' : 'stop');
    response.end('data: [DONE]\n\n');
  });

  return {
    ...server,
    refusals,
    script(steps: ScriptedCall[][]): Script {
      const script = { steps, prompt: `[script ${randomUUID()}]`, requests: [] };
      scripts.set(script.prompt, script);
      return script;
    },
  };
}
