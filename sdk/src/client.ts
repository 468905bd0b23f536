import type { z } from 'zod';
import { askCore } from './ask-core.js';
import { coreOrigin } from './core-url.js';
import { FermataError } from './errors.js';
import type { Handle } from './handle.js';
import { type RetryOptions, withRetries } from './retry.js';
import { completionReplySchema, jobTokenReplySchema, operationReplySchema } from './wire.js';
import type { CompletionReply, JobTokenRequest, OperationReply, Progress } from './wire.js';

export type ClientOptions = { coreUrl: string; retry?: RetryOptions };

/** One deferred tool call, and what an app can ask of Core about it. */
export type Operation = {
  readonly id: string;
  readonly handle: Handle;
  /** Resolves once Core has committed the result. Repeating it with an equal result is harmless. */
  complete(result?: unknown): Promise<CompletionReply>;
  fail(error?: unknown): Promise<CompletionReply>;
  /** Replaces the `data` that the user sees, moves the deadline, or both. */
  progress(update: Progress): Promise<OperationReply>;
  status(): Promise<OperationReply>;
};

export type Client = {
  /** Trades a handle's delegated token, good for 60 s, for a job token that is good for days. */
  exchange(handle: Handle, options?: Partial<JobTokenRequest>): Promise<Handle>;
  operation(handle: Handle): Operation;
};

/** An Error's fields are not enumerable, so as JSON it would reach the model as `{}`. */
function describe(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  return { code: 'code' in error ? error.code : undefined, message: error.message };
}

export function createClient({ coreUrl, retry }: ClientOptions): Client {
  const origin = coreOrigin(coreUrl);

  async function send<T>(handle: Handle, path: string, replySchema: z.ZodType<T>, json?: object): Promise<T> {
    if (!handle.token) throw new FermataError('invalid_token', 'The handle has no token. Store and pass it whole.');
    const headers = new Headers({ authorization: `Bearer ${handle.token}`, 'content-type': 'application/json' });
    if (handle.jobId) headers.set('x-sota-job-id', handle.jobId);
    // Serialised once, so that every retry is the same outcome even if the caller's object changes meanwhile.
    const init = { method: json ? 'POST' : 'GET', headers, body: json && JSON.stringify(json) };
    return withRetries((signal) => askCore(origin + path, { ...init, signal }, replySchema), retry);
  }

  return {
    async exchange(handle, { jobId = handle.toolCallId, ttlSeconds } = {}) {
      return {
        ...handle,
        ...(await send(handle, '/v1/tokens/job-callback', jobTokenReplySchema, { jobId, ttlSeconds })),
      };
    },

    operation(handle) {
      const path = `/v1/app-operations/${encodeURIComponent(handle.operationId)}`;
      const settle = (outcome: object): Promise<CompletionReply> =>
        send(handle, `${path}/complete`, completionReplySchema, outcome);
      return {
        id: handle.operationId,
        handle,
        complete: (result) => settle({ status: 'completed', result }),
        fail: (error) => settle({ status: 'failed', error: describe(error) }),
        progress: (update) => send(handle, `${path}/progress`, operationReplySchema, update),
        status: () => send(handle, path, operationReplySchema),
      };
    },
  };
}
