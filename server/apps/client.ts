import { Agent } from 'undici';
import { decodeUtf8 } from '../json/utf8';
import type { Tokens } from '../tokens/tokens';
import { exchange, type Exchanged, type Outgoing, type Unanswered } from './exchange';
import type { AppAddress, Route } from './types';

export type Invocation = {
  app: AppAddress;
  route: Route;
  userId: string;
  scope: string;
  /** JSON text. */
  body: string;
  timeoutMs: number;
  delegatedToken?: string;
};

/** A body that is not UTF-8 is withheld, since decoding would change it: `text` is empty and `notUtf8` is set. */
export type AppReply = { kind: 'answered'; status: number; text: string; notUtf8?: true } | Unanswered;

export type AppClient = {
  /** Calls a tool or an event route. Never rejects. */
  send(invocation: Invocation): Promise<AppReply>;
  /** Any other request to an app, on the same connections and with the same limits. Never rejects. */
  exchange(request: Outgoing): Promise<Exchanged>;
  /** Ends the requests in flight too. */
  close(): Promise<void>;
};

export function createAppClient(tokens: Pick<Tokens, 'invocation'>): AppClient {
  // Each exchange has one timer of its own.
  const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

  return {
    async send({ app, route, userId, scope, body, timeoutMs, delegatedToken }) {
      const { origin, pathname, search } = new URL(route.url);
      const headers: Record<string, string> = {
        authorization: `Bearer ${tokens.invocation(app, userId, scope)}`,
        'content-type': 'application/json',
        accept: 'application/json',
      };
      if (delegatedToken) headers['x-sota-core-token'] = delegatedToken;
      const reply = await exchange(agent, {
        method: route.method,
        origin,
        path: pathname + search,
        headers,
        body,
        timeoutMs,
      });
      if (reply.kind !== 'answered') return reply;
      const { kind, status } = reply;
      const text = decodeUtf8(reply.body);
      return text === undefined ? { kind, status, text: '', notUtf8: true } : { kind, status, text };
    },
    exchange: (request) => exchange(agent, request),
    close: () => agent.destroy(),
  };
}
