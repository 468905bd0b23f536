import type { Dispatcher } from 'undici';
import { LIMITS } from '../limits';

export type Outgoing = {
  method: string;
  origin: string;
  /** Sent as it is, with its query. */
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** For the whole exchange, from connecting to the last byte. */
  timeoutMs: number;
};

/** A header that was sent twice is an array. */
export type ReplyHeaders = Record<string, string | string[] | undefined>;

export type Unanswered = { kind: 'too_large' } | { kind: 'timeout' } | { kind: 'unreachable'; cause: string };

export type Exchanged = { kind: 'answered'; status: number; headers: ReplyHeaders; body: Buffer } | Unanswered;

/** The code alone, where there is one: members see this, and a message would give them the backend's address. */
function causeOf(error: NodeJS.ErrnoException): string {
  return error.code === 'UND_ERR_SOCKET' ? 'the connection closed early' : (error.code ?? error.message);
}

/** Sends one request, once, and reads its reply. It follows no redirect and never rejects. */
export function exchange(dispatcher: Dispatcher, { timeoutMs, ...request }: Outgoing): Promise<Exchanged> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let status = 0;
    let headers: ReplyHeaders = {};
    let started: Dispatcher.DispatchController | undefined;
    let abandoned: Error | undefined;

    function finish(result: Exchanged): void {
      clearTimeout(timer);
      resolve(result);
    }

    function abandon(kind: 'timeout' | 'too_large'): void {
      finish({ kind });
      abandoned = new Error(kind);
      started?.abort(abandoned);
    }

    const timer = setTimeout(abandon, timeoutMs, 'timeout');
    dispatcher.dispatch(
      // undici may send an idempotent request again on a new connection.
      { ...request, idempotent: false },
      {
        onRequestStart(controller) {
          started = controller;
          // The time ran out while connecting: the app must not get a call that has already failed.
          if (abandoned) controller.abort(abandoned);
        },
        onResponseStart(_controller, statusCode, replyHeaders) {
          status = statusCode;
          headers = replyHeaders;
          if (request.method !== 'HEAD' && Number(headers['content-length']) > LIMITS.bodyBytes) abandon('too_large');
        },
        onResponseData(_controller, chunk) {
          size += chunk.length;
          if (size > LIMITS.bodyBytes) abandon('too_large');
          else chunks.push(chunk);
        },
        onResponseEnd: () => finish({ kind: 'answered', status, headers, body: Buffer.concat(chunks, size) }),
        onResponseError: (_controller, error) => finish({ kind: 'unreachable', cause: causeOf(error) }),
      },
    );
  });
}
