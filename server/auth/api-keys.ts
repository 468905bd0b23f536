import { randomUUID } from 'node:crypto';
import type { Database } from '../db/connect';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { findUser, requireEnabled } from './people';
import { hashSecret, randomSecret } from './secrets';
import type { Viewer } from './types';

const KEYS_PER_USER = 1000;
const PREFIX_LENGTH = 10;

export type ApiKeySummary = {
  id: string;
  name: string;
  /** Null for FERMATA_ADMIN_KEY, which a person chose and may have made guessable. */
  prefix: string | null;
  fromSetting: boolean;
  createdAt: string;
};

function mayManage(viewer: Viewer, userId: string): boolean {
  return userId === viewer.userId || viewer.role === 'admin';
}

function chooseOwner(viewer: Viewer, userId = viewer.userId): string {
  if (!mayManage(viewer, userId)) throw new Refusal('FORBIDDEN', "Only admins can manage another user's keys.");
  return userId;
}

export async function listApiKeys(db: Database, viewer: Viewer, userId?: string): Promise<ApiKeySummary[]> {
  const keys = await db.prisma.apiKey.findMany({
    where: { userId: chooseOwner(viewer, userId) },
    select: { id: true, name: true, prefix: true, fromSetting: true, createdAt: true },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
  });
  return keys.map((key) => ({ ...key, createdAt: key.createdAt.toISOString() }));
}

/** The reply is the only place where the key ever appears. */
export async function createApiKey(
  { prisma }: Database,
  viewer: Viewer,
  input: { name: string; userId?: string },
): Promise<{ id: string; key: string }> {
  const userId = chooseOwner(viewer, input.userId);
  requireEnabled(await findUser(prisma, { id: userId }));
  if ((await prisma.apiKey.count({ where: { userId } })) >= KEYS_PER_USER) {
    throw new Refusal('CONFLICT', `A user can have ${KEYS_PER_USER} keys. Revoke one first.`);
  }
  const id = randomUUID();
  const key = `fmk_${randomSecret()}`;
  await prisma.apiKey.create({
    data: { id, userId, name: input.name, hash: hashSecret(key), prefix: key.slice(0, PREFIX_LENGTH) },
  });
  return { id, key };
}

export async function revokeApiKey(
  { db, hub }: Pick<Services, 'db' | 'hub'>,
  viewer: Viewer,
  id: string,
): Promise<void> {
  const key = await db.prisma.apiKey.findUnique({ where: { id } });
  if (!key || !mayManage(viewer, key.userId)) throw new Refusal('NOT_FOUND', 'There is no such key.');
  if (key.fromSetting) {
    throw new Refusal('CONFLICT', 'To end this key, change or unset FERMATA_ADMIN_KEY and restart.');
  }
  await db.prisma.apiKey.deleteMany({ where: { id } });
  hub.publish('access');
}
