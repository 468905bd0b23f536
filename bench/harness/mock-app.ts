import { z } from 'zod';
import { type Handler, parseJson } from './http';
import type { Run } from './run';
import { TOKEN_HEADER, TOOL } from './tool';

const invocationSchema = z.object({ body: z.object({ input: z.object({ key: z.string(), index: z.number() }) }) });

/** Defers every call of the tool, and echoes any other request. */
export function mockApp(find: (key: string) => Run): Handler {
  return (request, body, response) => {
    response.setHeader('content-type', 'application/json');
    if (!request.url?.startsWith(TOOL.path)) return void response.end(body.length > 0 ? body : '{}');

    const { key, index } = invocationSchema.parse(parseJson(body)).body.input;
    const run = find(key);
    if (run.tokens[index] !== undefined) throw new Error('A tool call was sent twice.');
    run.tokens[index] = String(request.headers[TOKEN_HEADER]);
    const data = { kind: 'approval', title: 'Taxi to the airport' };
    response.end(JSON.stringify({ _sota: { deferredToolResult: { operationId: run.operationId(index), data } } }));
    if (++run.toolRequests === run.calls) run.deferred.reach(performance.now());
  };
}
