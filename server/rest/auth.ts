import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { clientAddress } from '../auth/client-address';
import { AuthError } from '../auth/errors';
import { emailSchema, PASSWORD_LENGTH, passwordSchema } from '../auth/schemas';
import type { Services } from '../services';
import { readBody, sendJson } from './io';

const MAX_BODY_BYTES = 4096;

const typedPassword = z.string().max(PASSWORD_LENGTH.max);
const signInSchema = z.object({ email: emailSchema, password: typedPassword });
const linkSchema = z.object({ token: z.string(), password: passwordSchema.optional() });
const accountSchema = z.object({
  email: emailSchema,
  password: passwordSchema.optional(),
  currentPassword: typedPassword.optional(),
});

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

async function answer({ auth, config }: Services, request: IncomingMessage): Promise<Reply> {
  if (request.method !== 'POST') throw new AuthError('not_found');
  if (!auth.cookie.countsFor(request, true)) throw new AuthError('wrong_origin');
  const client = clientAddress(request, config.proxies);
  const sessions = await auth.sessions();
  switch (request.url) {
    case '/api/auth/sign-in': {
      const { email, password } = await readInput(request, signInSchema);
      return { cookies: await sessions.signInByPassword(client, email, password) };
    }
    case '/api/auth/link/check':
      return { body: await sessions.checkLink(client, (await readInput(request, linkSchema)).token) };
    case '/api/auth/link': {
      const { token, password } = await readInput(request, linkSchema);
      return { cookies: await sessions.signInByLink(client, token, password) };
    }
    case '/api/auth/account': {
      const viewer = await auth.authenticate(request, true);
      if (!viewer) throw new AuthError('signed_out');
      await sessions.changeAccount(client, viewer, await readInput(request, accountSchema));
      return {};
    }
    case '/api/auth/sign-out': {
      const token = auth.cookie.read(request);
      if (token) await sessions.signOut(token);
      return { cookies: [auth.cookie.cleared()] };
    }
    default:
      throw new AuthError('not_found');
  }
}

/** Answers `/api/auth/*`, which only Fermata's own pages may ask for. */
export async function handleAuth(
  services: Services,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    const { body = {}, cookies } = await answer(services, request);
    sendJson(response, 200, body, cookies && { 'set-cookie': cookies });
  } catch (error) {
    if (!(error instanceof AuthError)) throw error;
    sendJson(response, error.status, { code: error.code, message: error.message });
  }
}
