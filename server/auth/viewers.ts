import type { Database } from '../db/connect';
import { firstAdmin } from './first-admin';
import { operatorKey } from './operator-key';
import { hashSecret } from './secrets';
import { shareReads } from './share-reads';
import type { Viewer } from './types';

const VIEWER = 'u.id AS "userId", u.email, u.role, c.id AS "credentialId"';
const ENABLED_USER = 'users u ON u.id = c.user_id AND u.disabled_at IS NULL';

const BY_KEY = `SELECT ${VIEWER} FROM api_keys c JOIN ${ENABLED_USER} WHERE c.hash = $1`;
const BY_SESSION = `SELECT ${VIEWER} FROM sessions c JOIN ${ENABLED_USER} WHERE c.token = $1 AND c.expires_at > now()`;
// The operator key has no row: its credential id is that of the admin it acts as.
const CURRENT_ROLES = `
  SELECT c.id, u.role FROM (
    SELECT id, user_id FROM api_keys WHERE id = ANY($1)
    UNION ALL SELECT id, user_id FROM sessions WHERE id = ANY($1) AND expires_at > now()
    UNION ALL SELECT id, id FROM users WHERE id = ANY($1)
  ) c JOIN ${ENABLED_USER}`;

export type Viewers = {
  byKey(key: string): Promise<Viewer | undefined>;
  bySession(token: string): Promise<Viewer | undefined>;
  /** The role that each credential gives now. Those that have ended are left out. */
  currentRoles(credentialIds: string[]): Promise<Map<string, string>>;
};

/** Turns credentials into people. Nothing is cached, so a revocation holds from its commit on. */
export function createViewers({ pool, prisma }: Database, secret: string): Viewers {
  const lookUp = (name: string, text: string): ((value: string) => Promise<Viewer | undefined>) =>
    shareReads(async (value) => (await pool.query<Viewer>({ name, text, values: [value] })).rows[0]);
  const byHash = lookUp('viewer_by_key', BY_KEY);
  const operatorHash = hashSecret(operatorKey(secret));

  async function operator(): Promise<Viewer> {
    const { id, email } = await firstAdmin(prisma);
    return { userId: id, email, role: 'admin', credentialId: id };
  }

  return {
    byKey(key) {
      const hash = hashSecret(key);
      return hash === operatorHash ? operator() : byHash(hash);
    },
    bySession: lookUp('viewer_by_session', BY_SESSION),
    async currentRoles(credentialIds) {
      const { rows } = await pool.query<{ id: string; role: string }>(CURRENT_ROLES, [credentialIds]);
      return new Map(rows.map(({ id, role }) => [id, role]));
    },
  };
}
