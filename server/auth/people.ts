import { randomUUID } from 'node:crypto';
import type { Database } from '../db/connect';
import type { User } from '../db/generated/client';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { ACTIVE_ADMIN, firstAdmin } from './first-admin';
import { issueLink, type Link, withdrawLinks } from './links';
import { changeAccess, type Transaction, withAccessLock } from './lock';
import { type Role, roleSchema } from './schemas';

type Deps = Pick<Services, 'config' | 'db' | 'hub'>;

export type Person = {
  userId: string;
  email: string;
  role: Role;
  /** `invited` until they first sign in to the pages. */
  status: 'invited' | 'active' | 'disabled';
  createdAt: string;
};

function toPerson(user: User): Person {
  return {
    userId: user.id,
    email: user.email,
    role: roleSchema.parse(user.role),
    status: user.disabledAt ? 'disabled' : user.signedInAt ? 'active' : 'invited',
    createdAt: user.createdAt.toISOString(),
  };
}

export async function findUser(tx: Transaction, where: { id: string } | { email: string }): Promise<User> {
  const user = await tx.user.findUnique({ where });
  if (!user) throw new Refusal('NOT_FOUND', `No user has this ${'id' in where ? 'id' : 'email address'}.`);
  return user;
}

export function requireEnabled(user: User): void {
  if (user.disabledAt) throw new Refusal('CONFLICT', `${user.email} is disabled. Enable them first.`);
}

export async function listPeople(
  db: Database,
  { search = '', cursor, limit }: { search?: string; cursor?: string | null; limit: number },
): Promise<{ items: Person[]; nextCursor: string | null }> {
  const users = await db.prisma.user.findMany({
    // Prisma hands `contains` to LIKE as it is.
    where: { email: { contains: search.replace(/[\\%_]/g, '\\$&'), gt: cursor ?? undefined } },
    orderBy: { email: 'asc' },
    take: limit + 1,
  });
  const items = users.slice(0, limit).map(toPerson);
  return { items, nextCursor: users.length > limit ? (items.at(-1)?.email ?? null) : null };
}

export function invite(
  { config, db }: Deps,
  { email, role }: { email: string; role: Role },
): Promise<{ userId: string; inviteUrl: string; expiresAt: string }> {
  return withAccessLock(db, async (tx) => {
    if (await tx.user.findUnique({ where: { email } })) {
      throw new Refusal('CONFLICT', `${email} already has an account. Make a new sign-in link for them instead.`);
    }
    const user = await tx.user.create({ data: { id: randomUUID(), email, name: email, role } });
    const { url, expiresAt } = await issueLink(tx, config, user);
    return { userId: user.id, inviteUrl: url, expiresAt };
  });
}

/** A new link for that person, or for the first admin. It replaces their earlier ones, which may have gone astray. */
export function newSignInLink({ config, db }: Deps, email?: string): Promise<Link & { userId: string; email: string }> {
  return withAccessLock(db, async (tx) => {
    const user = await (email === undefined ? firstAdmin(tx) : findUser(tx, { email }));
    requireEnabled(user);
    await withdrawLinks(tx, user.id);
    return { ...(await issueLink(tx, config, user)), userId: user.id, email: user.email };
  });
}

async function requireDispensable(tx: Transaction, user: User): Promise<void> {
  if (!(await tx.user.findFirst({ where: { ...ACTIVE_ADMIN, id: { not: user.id } } }))) {
    throw new Refusal('CONFLICT', `${user.email} is the last admin. Make someone else an admin first.`);
  }
  if (await tx.apiKey.findFirst({ where: { userId: user.id, fromSetting: true } })) {
    throw new Refusal('CONFLICT', `FERMATA_ADMIN_KEY acts as ${user.email}. Restart Fermata without it first.`);
  }
}

export function setRole(services: Deps, userId: string, role: Role): Promise<Person> {
  return changeAccess(services, async (tx) => {
    const user = await findUser(tx, { id: userId });
    if (role !== 'admin') await requireDispensable(tx, user);
    return toPerson(await tx.user.update({ where: { id: userId }, data: { role } }));
  });
}

/** Sessions and links end for good. API keys and the password work again if the person is enabled. */
export function disable(services: Deps, userId: string): Promise<Person> {
  return changeAccess(services, async (tx) => {
    const user = await findUser(tx, { id: userId });
    await requireDispensable(tx, user);
    await tx.session.deleteMany({ where: { userId } });
    await withdrawLinks(tx, userId);
    const disabledAt = user.disabledAt ?? new Date();
    return toPerson(await tx.user.update({ where: { id: userId }, data: { disabledAt } }));
  });
}

export function enable({ db }: Deps, userId: string): Promise<Person> {
  return withAccessLock(db, async (tx) => {
    await findUser(tx, { id: userId });
    return toPerson(await tx.user.update({ where: { id: userId }, data: { disabledAt: null } }));
  });
}
