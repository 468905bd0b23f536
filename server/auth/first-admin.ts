import { randomUUID } from 'node:crypto';
import type { User } from '../db/generated/client';
import type { Services } from '../services';
import { issueLink } from './links';
import { changeAccess, type Transaction, withAccessLock } from './lock';
import { NO_EMAIL } from './schemas';
import { hashSecret } from './secrets';

export const ACTIVE_ADMIN = { role: 'admin', disabledAt: null } as const;

/** The oldest admin who is not disabled. There is one from the first start on. */
export function firstAdmin(tx: Transaction): Promise<User> {
  return tx.user.findFirstOrThrow({ where: ACTIVE_ADMIN, orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] });
}

/** Creates the first admin, and makes FERMATA_ADMIN_KEY, as it is now, the only key that comes from that setting. */
export function setUpFirstAdmin(services: Pick<Services, 'config' | 'db' | 'hub'>): Promise<void> {
  const { adminKey } = services.config;
  return changeAccess(services, async (tx) => {
    if (!(await tx.user.findFirst({ where: ACTIVE_ADMIN }))) {
      await tx.user.upsert({
        where: { email: NO_EMAIL },
        create: { id: randomUUID(), email: NO_EMAIL, name: 'Admin', ...ACTIVE_ADMIN },
        update: ACTIVE_ADMIN,
      });
    }
    const hash = adminKey && hashSecret(adminKey);
    const previous = await tx.apiKey.findFirst({ where: { fromSetting: true } });
    if (previous?.hash === hash) return;
    if (previous) await tx.apiKey.delete({ where: { id: previous.id } });
    if (!hash) return;
    const userId = previous?.userId ?? (await firstAdmin(tx)).id;
    // The setting may have been given a key that was made in the usual way.
    await tx.apiKey.deleteMany({ where: { hash } });
    await tx.apiKey.create({ data: { id: randomUUID(), hash, userId, name: 'FERMATA_ADMIN_KEY', fromSetting: true } });
  });
}

/** Earlier links stay good: nodes that start together each print one. */
export function firstAdminLink({ config, db }: Pick<Services, 'config' | 'db'>): Promise<string | undefined> {
  return withAccessLock(db, async (tx) => {
    if (await tx.account.findFirst({ where: { user: { ...ACTIVE_ADMIN, email: { not: NO_EMAIL } } } }))
      return undefined;
    return (await issueLink(tx, config, await firstAdmin(tx))).url;
  });
}
