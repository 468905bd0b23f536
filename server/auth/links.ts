import type { Config } from '../config';
import type { User } from '../db/generated/client';
import { AuthError } from './errors';
import type { Transaction } from './lock';
import { NO_EMAIL } from './schemas';
import { hashSecret, randomSecret } from './secrets';

const DAY_MS = 86_400_000;
const INVITE_DAYS = 7;
const OTHER_DAYS = 1;
/** How long a dead link is remembered, to tell its visitor why it no longer works. */
const REMEMBERED_DAYS = 30;

export type Link = { url: string; expiresAt: string };

/** The token is in the fragment, which browsers send to no server: it reaches no log, referrer or link preview. */
export async function issueLink(tx: Transaction, config: Config, user: User): Promise<Link> {
  const token = randomSecret();
  const isInvite = !user.signedInAt && user.email !== NO_EMAIL;
  const expiresAt = new Date(Date.now() + (isInvite ? INVITE_DAYS : OTHER_DAYS) * DAY_MS);
  const forgotten = new Date(Date.now() - REMEMBERED_DAYS * DAY_MS);
  await tx.signInLink.deleteMany({ where: { userId: user.id, expiresAt: { lt: forgotten } } });
  await tx.signInLink.create({ data: { hash: hashSecret(token), userId: user.id, expiresAt } });
  return { url: `${config.url}/sign-in#token=${token}`, expiresAt: expiresAt.toISOString() };
}

export async function withdrawLinks(tx: Transaction, userId: string): Promise<void> {
  await tx.signInLink.deleteMany({ where: { userId, usedAt: null } });
}

/** Whom a link would sign in. It changes nothing. */
export async function ownerOfLink(tx: Transaction, token: string): Promise<User> {
  const link = await tx.signInLink.findUnique({ where: { hash: hashSecret(token) }, include: { user: true } });
  if (!link) throw new AuthError('link_unknown');
  if (link.usedAt) throw new AuthError('link_used');
  if (link.expiresAt <= new Date()) throw new AuthError('link_expired');
  return link.user;
}

/** Ends the link, and its owner's other links. The access lock makes that happen once. */
export async function spendLink(tx: Transaction, token: string): Promise<void> {
  const owner = await ownerOfLink(tx, token);
  await tx.signInLink.update({ where: { hash: hashSecret(token) }, data: { usedAt: new Date() } });
  await withdrawLinks(tx, owner.id);
}
