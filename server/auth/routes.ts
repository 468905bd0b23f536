import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { readBody, sendJson } from '../rest/io';
import type { Services } from '../services';
import { clientAddress } from './client-address';
import type { SessionCookie } from './cookie';
import { AuthError } from './errors';
import { ownerOfLink } from './links';
import { emailSchema, NO_EMAIL, PASSWORD_LENGTH, passwordSchema } from './schemas';
import { Sessions } from './sessions';
import type { Throttle } from './throttle';
import type { Viewers } from './viewers';

const MAX_BODY_BYTES = 4096;

const typedPassword = z.string().max(PASSWORD_LENGTH.max);
const signInSchema = z.object({ email: emailSchema, password: typedPassword });
const linkSchema = z.object({ token: z.string(), password: passwordSchema.optional() });
const accountSchema = z.object({
  email: emailSchema,
  password: passwordSchema.optional(),
  currentPassword: typedPassword.optional(),
});

/** Whom a link is for. There is no `email` for a first admin who has not chosen one. */
export type LinkOwner = { email?: string; isNew: boolean };

type Parts = Pick<Services, 'config' | 'db' | 'hub' | 'log'> & {
  cookie: SessionCookie;
  throttle: Throttle;
  viewers: Viewers;
};
type Reply = { body?: object; cookies?: string[] };

async function readInput<Input>(request: IncomingMessage, schema: z.ZodType<Input>): Promise<Input> {
  const bytes = await readBody(request, MAX_BODY_BYTES);
  if (!bytes) throw new AuthError('payload_too_large');
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch (error) {
    throw new AuthError('invalid_request', error instanceof z.ZodError ? z.prettifyError(error) : undefined);
  }
}

/** `/api/auth/*`: what only Fermata's own pages may ask for. Every route is a POST. The server words a 429 or a 503. */
export function createRoutes(parts: Parts): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const { config, db, cookie, throttle, viewers } = parts;
  const sessions = new Sessions(parts, throttle, cookie);

  async function answer(request: IncomingMessage, client: string): Promise<Reply> {
    const sessionToken = cookie.read(request);
    switch (request.url) {
      case '/api/auth/sign-in': {
        const { email, password } = await readInput(request, signInSchema);
        return { cookies: await sessions.signInByPassword(client, email, password) };
      }
      case '/api/auth/link/check': {
        const { email, signedInAt } = await ownerOfLink(db.prisma, (await readInput(request, linkSchema)).token);
        return { body: { email: email === NO_EMAIL ? undefined : email, isNew: !signedInAt } satisfies LinkOwner };
      }
      case '/api/auth/link': {
        const { token, password } = await readInput(request, linkSchema);
        return { cookies: await sessions.signInByLink(token, password) };
      }
      case '/api/auth/account': {
        const viewer = sessionToken && (await viewers.bySession(sessionToken));
        if (!viewer) throw new AuthError('signed_out');
        await sessions.changeAccount(client, viewer, await readInput(request, accountSchema));
        return {};
      }
      case '/api/auth/sign-out':
        if (sessionToken) await sessions.signOut(sessionToken);
        return { cookies: [cookie.cleared()] };
      default:
        throw new AuthError('not_found');
    }
  }

  async function guardedAnswer(request: IncomingMessage): Promise<Reply> {
    if (request.method !== 'POST') throw new AuthError('not_found');
    if (!cookie.countsFor(request, true)) throw new AuthError('wrong_origin');
    const client = clientAddress(request, config.proxies);
    try {
      return await answer(request, client);
    } catch (error) {
      if (error instanceof AuthError && error.code === 'link_unknown') await throttle.badSecret(client);
      throw error;
    }
  }

  return async (request, response) => {
    try {
      const { body = {}, cookies } = await guardedAnswer(request);
      if (cookies) response.setHeader('set-cookie', cookies);
      sendJson(response, 200, body);
    } catch (error) {
      if (!(error instanceof AuthError)) throw error;
      sendJson(response, error.status, { code: error.code, message: error.message });
    }
  };
}
