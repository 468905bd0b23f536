import type { User } from '../db/generated/client';
import type { Services } from '../services';
import { createLibrary, type Library, type OpenedSession } from './better-auth';
import type { SessionCookie } from './cookie';
import { AuthError } from './errors';
import { ownerOfLink, spendLink, withdrawLinks } from './links';
import { changeAccess, type Transaction, withAccessLock } from './lock';
import { NO_EMAIL } from './schemas';
import type { Throttle } from './throttle';
import type { Viewer } from './types';

type Deps = Pick<Services, 'config' | 'db' | 'hub' | 'log'>;

/** Whom a link is for. There is no `email` for a first admin who has not chosen one. */
export type LinkOwner = { email?: string; isNew: boolean };

export type AccountChange = { email: string; password?: string; currentPassword?: string };

/** Stores a password, and ends what the old one or an old link gave: every session but `keptSessionId`, and all links. */
async function storePassword(tx: Transaction, userId: string, hash: string, keptSessionId: string): Promise<void> {
  await tx.account.upsert({
    where: { id: userId },
    create: { id: userId, userId, accountId: userId, providerId: 'credential', password: hash },
    update: { password: hash },
  });
  await tx.session.deleteMany({ where: { userId, id: { not: keptSessionId } } });
  await withdrawLinks(tx, userId);
}

/** Signing in and out, and changing what one signs in with. */
export class Sessions {
  readonly #library: Library;

  constructor(
    private readonly services: Deps,
    private readonly throttle: Throttle,
    cookie: SessionCookie,
  ) {
    this.#library = createLibrary(services, cookie);
  }

  /** Returns the cookies to set. */
  async signInByPassword(client: string, email: string, password: string): Promise<string[]> {
    const checked = await this.services.db.prisma.account.findFirst({ where: { user: { email } } });
    const opened = await this.throttle.tryPassword(client, email, () =>
      this.#library.openSessionByPassword(email, password),
    );
    if (!opened) throw new AuthError('wrong_password');
    return this.#confirm(opened, async (tx) => {
      const current = await tx.account.findUnique({ where: { id: opened.userId } });
      if (current?.password !== checked?.password) throw new AuthError('wrong_password');
    });
  }

  async checkLink(client: string, token: string): Promise<LinkOwner> {
    const { email, signedInAt } = await this.#ownerOfLink(client, token);
    return { email: email === NO_EMAIL ? undefined : email, isNew: !signedInAt };
  }

  /** Returns the cookies to set. The link is spent in the same commit that stores the password, if one is given. */
  async signInByLink(client: string, token: string, password?: string): Promise<string[]> {
    const owner = await this.#ownerOfLink(client, token);
    const hash = password && (await this.#library.hashPassword(password));
    const opened = await this.#library.openSession(owner.id);
    const cookies = await this.#confirm(opened, async (tx) => {
      await spendLink(tx, token);
      if (!hash) return;
      const session = await tx.session.findUniqueOrThrow({ where: { token: opened.token } });
      await storePassword(tx, owner.id, hash, session.id);
    });
    if (hash) this.services.hub.publish('access');
    return cookies;
  }

  async signOut(token: string): Promise<void> {
    await changeAccess(this.services, (tx) => tx.session.deleteMany({ where: { token } }));
  }

  /** Only a session can do this: an API key counts as signed out. */
  async changeAccount(client: string, viewer: Viewer, change: AccountChange): Promise<void> {
    const { userId, credentialId } = viewer;
    const { email, password, currentPassword = '' } = change;
    const account = await this.services.db.prisma.account.findUnique({ where: { id: userId } });
    if (account) {
      const verify = async (): Promise<true | undefined> =>
        (await this.#library.verifyPassword({ hash: account.password, password: currentPassword })) || undefined;
      if (!(await this.throttle.tryPassword(client, viewer.email, verify)))
        throw new AuthError('wrong_current_password');
    }
    const hash = password && (await this.#library.hashPassword(password));
    await changeAccess(this.services, async (tx) => {
      if (!(await tx.session.findUnique({ where: { id: credentialId } }))) throw new AuthError('signed_out');
      if (await tx.user.findFirst({ where: { email, id: { not: userId } } })) throw new AuthError('email_taken');
      await tx.user.update({ where: { id: userId }, data: { email, name: email } });
      if (hash) await storePassword(tx, userId, hash, credentialId);
    });
  }

  async #ownerOfLink(client: string, token: string): Promise<User> {
    try {
      return await ownerOfLink(this.services.db.prisma, token);
    } catch (error) {
      if (error instanceof AuthError && error.code === 'link_unknown') await this.throttle.badSecret(client);
      throw error;
    }
  }

  /**
   * A session is stored first and confirmed under the lock. So a password change or a disabling that races with the
   * sign-in either comes earlier and is seen here, or comes later and deletes the session.
   */
  async #confirm(
    { userId, token, cookies }: OpenedSession,
    check: (tx: Transaction) => Promise<void>,
  ): Promise<string[]> {
    try {
      await withAccessLock(this.services.db, async (tx) => {
        await check(tx);
        const now = new Date();
        const { disabledAt } = await tx.user.update({ where: { id: userId }, data: { signedInAt: now } });
        if (disabledAt) throw new AuthError('account_disabled');
        await tx.session.deleteMany({ where: { userId, expiresAt: { lt: now } } });
      });
      return cookies;
    } catch (error) {
      if (error instanceof AuthError) await this.services.db.prisma.session.deleteMany({ where: { token } });
      throw error;
    }
  }
}
