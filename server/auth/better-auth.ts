import { prismaAdapter } from 'better-auth/adapters/prisma';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { hashPassword, verifyPassword } from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { z } from 'zod';
import type { Services } from '../services';
import type { SessionCookie } from './cookie';
import { PASSWORD_LENGTH } from './schemas';

const SESSION_SECONDS = 30 * 86_400;

/** A stored session. It is of no use to anyone until `cookies` have been sent. */
export type OpenedSession = { userId: string; token: string; cookies: string[] };

/** What Fermata uses of better-auth. Its HTTP handler is never mounted, so none of its other routes exist. */
export type Library = {
  openSession(userId: string): Promise<OpenedSession>;
  /** Undefined for a wrong password or an unknown email, which take equally long. */
  openSessionByPassword(email: string, password: string): Promise<OpenedSession | undefined>;
  hashPassword(password: string): Promise<string>;
  verifyPassword(check: { hash: string; password: string }): Promise<boolean>;
};

const openSession = createAuthEndpoint(
  '/open-session',
  { method: 'POST', body: z.object({ userId: z.string() }) },
  async (ctx) => {
    const user = await ctx.context.internalAdapter.findUserById(ctx.body.userId);
    if (!user) throw new APIError('NOT_FOUND');
    const session = await ctx.context.internalAdapter.createSession(user.id);
    await setSessionCookie(ctx, { session, user }, false);
    return session.token;
  },
);

export function createLibrary(
  { config, db, log }: Pick<Services, 'config' | 'db' | 'log'>,
  cookie: SessionCookie,
): Library {
  const { api } = betterAuth({
    baseURL: config.url,
    secret: cookie.signingKey,
    database: prismaAdapter(db.prisma, { provider: 'postgresql' }),
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error(message) },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { expiresIn: SESSION_SECONDS },
    advanced: {
      // `true` would put `__Secure-` before the name, which has the stricter `__Host-`.
      useSecureCookies: false,
      cookies: { session_token: { name: cookie.name, attributes: { secure: cookie.secure, path: cookie.path } } },
      // The schema leaves out what only OAuth and email verification need.
      database: { validateSchema: false },
    },
    plugins: [{ id: 'fermata', endpoints: { openSession } }],
  });

  return {
    hashPassword,
    verifyPassword,
    async openSession(userId) {
      const { headers, response } = await api.openSession({ body: { userId }, returnHeaders: true });
      return { userId, token: response, cookies: headers.getSetCookie() };
    },
    async openSessionByPassword(email, password) {
      try {
        const { headers, response } = await api.signInEmail({ body: { email, password }, returnHeaders: true });
        return { userId: response.user.id, token: response.token, cookies: headers.getSetCookie() };
      } catch (error) {
        if (error instanceof APIError && error.statusCode < 500) return undefined;
        throw error;
      }
    },
  };
}
