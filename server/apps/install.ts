import { randomUUID } from 'node:crypto';
import type { Services } from '../services';
import { COMPLETE_GRANT, JOB_GRANT } from './definition';
import { type AppSource, parseManifest } from './manifest/parse';

export type Installed = { installationId: string; appId: string; version: string; warnings: string[] };

/** Installs an app or upgrades it in place. It is one statement, so concurrent installs never mix their files. */
export async function installApp({ db }: Pick<Services, 'db'>, source: AppSource): Promise<Installed> {
  const { environment = 'production' } = source;
  const { definition, assets, warnings } = parseManifest(source);
  const { appId, version, grants, noticeRoute } = definition;
  const [{ installationId }] = await db.prisma.$queryRaw<[{ installationId: string }]>`
    WITH installation AS (
      INSERT INTO installations (id, app_id, environment, definition, may_complete, may_issue_jobs, wants_notices)
      VALUES (${randomUUID()}::uuid, ${appId}, ${environment}::text::environment, ${JSON.stringify(definition)},
        ${grants.includes(COMPLETE_GRANT)}, ${grants.includes(JOB_GRANT)}, ${noticeRoute !== undefined})
      ON CONFLICT (app_id, environment) DO UPDATE SET
        definition = excluded.definition, may_complete = excluded.may_complete,
        may_issue_jobs = excluded.may_issue_jobs, wants_notices = excluded.wants_notices,
        revision = installations.revision + 1, updated_at = now(), uninstalled_at = NULL
      RETURNING id
    )
    INSERT INTO app_assets (installation_id, content) SELECT id, ${JSON.stringify(assets)} FROM installation
    ON CONFLICT (installation_id) DO UPDATE SET content = excluded.content
    RETURNING installation_id::text AS "installationId"`;
  return { installationId, appId, version, warnings };
}
