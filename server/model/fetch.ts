import { Agent, type Dispatcher } from 'undici';
import { ModelError } from './types';

export type ModelFetch = typeof fetch;

export type FetchLimits = {
  /** How long the provider may send nothing, before its headers or after them. */
  silenceMs: number;
  /** Ends a reply that keeps itself alive with pings. */
  replyMs: number;
  replyBytes: number;
};

export const FETCH_LIMITS: FetchLimits = { silenceMs: 120_000, replyMs: 30 * 60_000, replyBytes: 64 * 1024 * 1024 };

type Chunk = ReadableStreamReadResult<Uint8Array>;

/** One request: undici's handler on one side, and on the other a reader that takes all that has arrived at once. */
class Exchange implements Dispatcher.DispatchHandler {
  private readonly startedAt = Date.now();
  private controller?: Dispatcher.DispatchController;
  private unread: Buffer[] = [];
  private bytes = 0;
  private ended = false;
  private failure?: Error;
  private wake?: () => void;
  private readonly onAbort = (): void => this.abort(this.signal?.reason as Error);

  constructor(
    private readonly limits: FetchLimits,
    private readonly signal: AbortSignal | null | undefined,
    private readonly resolve: (response: Response) => void,
    private readonly reject: (error: Error) => void,
  ) {
    signal?.addEventListener('abort', this.onAbort);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.failure) controller.abort(this.failure);
  }

  onResponseStart(_: unknown, status: number, fields: Record<string, unknown>, statusText = ''): void {
    if (status < 200) return;
    const headers = new Map(Object.entries(fields));
    const body = { getReader: () => this, cancel: () => this.cancel() };
    this.resolve({ ok: status < 300, status, statusText, headers, body } as unknown as Response);
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.bytes += chunk.length;
    if (this.bytes > this.limits.replyBytes) {
      this.abort(new ModelError('model_output_too_large', `The model sent more than ${this.limits.replyBytes} bytes.`));
    } else if (Date.now() - this.startedAt > this.limits.replyMs) {
      this.abort(new ModelError('model_timeout', `The model had not finished after ${this.limits.replyMs / 1000} s.`));
    } else {
      this.unread.push(chunk);
      this.wake?.();
    }
  }

  onResponseEnd(): void {
    this.ended = true;
    this.signal?.removeEventListener('abort', this.onAbort);
    this.wake?.();
  }

  onResponseError(_: unknown, error: Error): void {
    this.failure ??= error;
    this.reject(error);
    this.onResponseEnd();
  }

  async read(): Promise<Chunk> {
    if (this.unread.length === 0 && !this.ended) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.failure) throw this.failure;
    if (this.unread.length === 0) return { done: true, value: undefined };
    return { done: false, value: Buffer.concat(this.unread.splice(0)) };
  }

  cancel(): Promise<void> {
    if (!this.ended) this.abort(new Error('The reply was abandoned.'));
    return Promise.resolve();
  }

  releaseLock(): void {}

  private abort(reason: Error): void {
    // While it is still connecting there is no controller, and `onRequestStart` aborts it.
    this.onResponseError(undefined, reason);
    this.controller?.abort(reason);
  }
}

/**
 * `JSON.stringify` writes `\udXXX` only for half of a surrogate pair, and providers refuse a body that has one.
 * Doubling the backslash shows the model the escape as text.
 */
function spellOutLoneSurrogates(json: string): string {
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud)/g, (escape) => (escape === '\\ud' ? '\\\\ud' : escape));
}

/**
 * As much of `fetch` as the AI SDK's providers use: it posts JSON over pooled connections, follows no redirect,
 * and answers with a status, headers and a body reader. It builds no Request, Response or web stream.
 */
export function createModelFetch(limits: FetchLimits = FETCH_LIMITS): ModelFetch {
  const agent = new Agent({
    keepAliveTimeout: 30_000,
    headersTimeout: limits.silenceMs,
    bodyTimeout: limits.silenceMs,
  });
  return (url, { headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const { origin, pathname, search } = new URL(url as string);
      agent.dispatch(
        {
          origin,
          path: pathname + search,
          method: 'POST',
          headers: headers as Record<string, string>,
          body: spellOutLoneSurrogates(body as string),
        },
        new Exchange(limits, signal, resolve, reject),
      );
    });
}
