import { callTRPCProcedure, getTRPCErrorShape, TRPCError, type TRPCProcedureType } from '@trpc/server';
import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { TooManyFailures } from '../auth/errors';
import { decodeUtf8 } from '../json/utf8';
import { readBody, sendJson } from '../rest/io';
import type { Services } from '../services';
import { admit } from './admit';
import { type Context, toApiError } from './init';
import { reportTo } from './report';
import { appRouter } from './router';
import { sendEvents, withLastEventId } from './sse';

const MiB = 1024 * 1024;
/** An admin's install carries an app's files. Anyone else's largest request is a message with every character escaped. */
const MAX_BODY_BYTES = { admin: 32 * MiB, member: 2 * MiB };

const METHODS = new Set<unknown>(['GET', 'HEAD', 'POST']);
const PROCEDURE_TYPES = new Map(
  Object.entries(appRouter._def.procedures as Record<string, unknown>).map(([path, procedure]) => [
    path,
    (procedure as { _def: { type: TRPCProcedureType } })._def.type,
  ]),
);

type Call = { path: string; query: URLSearchParams };

async function readText(request: IncomingMessage, maxBytes: number): Promise<string> {
  const bytes = await readBody(request, maxBytes);
  if (!bytes) {
    throw new TRPCError({
      code: 'PAYLOAD_TOO_LARGE',
      message: `The request is over the limit of ${maxBytes / MiB} MiB.`,
    });
  }
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new TRPCError({ code: 'BAD_REQUEST', message: 'The input must be UTF-8.' });
  return text;
}

async function readInput(request: IncomingMessage, query: URLSearchParams, maxBytes: number): Promise<unknown> {
  const text = request.method === 'GET' ? query.get('input') : await readText(request, maxBytes);
  try {
    return text ? JSON.parse(text) : undefined;
  } catch (error) {
    throw new TRPCError({ code: 'BAD_REQUEST', message: `The input is not JSON (${(error as SyntaxError).message}).` });
  }
}

/** The type of a lone call, as opposed to a batch or a mistake. */
function plainCallType({ method, headers }: IncomingMessage, { path, query }: Call): TRPCProcedureType | undefined {
  const type = PROCEDURE_TYPES.get(path);
  if (query.has('batch')) return undefined;
  const isJsonPost = method === 'POST' && headers['content-type']?.startsWith('application/json');
  return (type === 'mutation' ? isJsonPost : method === 'GET') ? type : undefined;
}

/** Reports a failure, and gives what the caller is told of it. */
function describeFailure({ log }: Services, error: TRPCError, path: string): object {
  reportTo(log)({ error, path });
  const config = appRouter._def._config;
  return getTRPCErrorShape({ config, error, type: 'unknown', path, input: undefined, ctx: undefined });
}

async function serve(ctx: Context, request: IncomingMessage, response: ServerResponse, call: Call): Promise<void> {
  const { services, viewer } = ctx;
  const { path, query } = call;
  const maxBodySize = MAX_BODY_BYTES[viewer?.role ?? 'member'];
  const type = plainCallType(request, call);

  // tRPC's adapter turns each request into web streams and back, which costs more than most procedures do.
  function callPlainly(
    callType: TRPCProcedureType,
    read: () => Promise<unknown>,
    signal?: AbortSignal,
  ): Promise<unknown> {
    let input: Promise<unknown> | undefined;
    const getRawInput = (): Promise<unknown> => (input ??= read());
    return callTRPCProcedure({ router: appRouter, ctx, path, type: callType, getRawInput, signal, batchIndex: 0 });
  }
  const read = (): Promise<unknown> => readInput(request, query, maxBodySize);

  if (type === 'query' || type === 'mutation') {
    return sendJson(response, 200, { result: { data: await callPlainly(type, read) } });
  }
  if (response.destroyed) return;
  if (viewer)
    response.once(
      'close',
      services.auth.watchAccess(viewer, () => response.destroy()),
    );
  if (type === 'subscription') {
    const readResumed = async (): Promise<unknown> => withLastEventId(await read(), request, query);
    return sendEvents(
      response,
      (signal) => callPlainly(type, readResumed, signal) as Promise<AsyncIterable<unknown>>,
      (error) => describeFailure(services, toApiError(error), path),
    );
  }
  response.setHeader('cache-control', 'no-store');
  await nodeHTTPRequestHandler({
    req: request,
    res: response,
    path,
    router: appRouter,
    maxBodySize,
    maxBatchSize: 50,
    createContext: () => ctx,
    onError: reportTo(services.log),
    responseMeta: ({ errors }) =>
      errors.some(({ code }) => code === 'SERVICE_UNAVAILABLE') ? { headers: new Headers({ 'retry-after': '1' }) } : {},
  });
}

/** Answers `/api/trpc/{path}` over HTTP, subscriptions as SSE. */
export async function handleTrpc(
  services: Services,
  request: IncomingMessage,
  response: ServerResponse,
  call: Call,
): Promise<void> {
  try {
    if (!METHODS.has(request.method)) {
      throw new TRPCError({ code: 'METHOD_NOT_SUPPORTED', message: 'Use POST for a mutation, and GET for the rest.' });
    }
    const viewer = await admit(services, request, request.method !== 'GET');
    await serve({ services, viewer }, request, response, call);
  } catch (cause) {
    if (response.destroyed) return;
    const error = toApiError(cause);
    const shape = describeFailure(services, error, call.path);
    const retryAfter =
      cause instanceof TooManyFailures ? cause.retryAfterSeconds : error.code === 'SERVICE_UNAVAILABLE' && 1;
    sendJson(
      response,
      getHTTPStatusCodeFromError(error),
      { error: shape },
      retryAfter ? { 'retry-after': String(retryAfter) } : {},
    );
  }
}
