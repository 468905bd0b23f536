import { randomUUID } from 'node:crypto';
import { type Transaction, withLock } from '../db/lock';
import type { Environment } from '../environment';
import type { Services } from '../services';
import { type AppDefinition, COMPLETE_GRANT, JOB_GRANT } from './definition';
import { type AppSource, type ParsedApp, parseManifest } from './manifest/parse';
import { requireRoomForTools, type ToolLimit } from './tool-limit';

export type Installed = { installationId: string; appId: string; version: string; warnings: string[] };

async function installedIn(tx: Transaction, environment: Environment): Promise<AppDefinition[]> {
  const rows = await tx.installation.findMany({
    where: { environment, uninstalledAt: null },
    select: { definition: true },
  });
  return rows.map(({ definition }) => JSON.parse(definition) as AppDefinition);
}

async function store(tx: Transaction, environment: Environment, { definition, assets }: ParsedApp): Promise<string> {
  const { appId, grants, noticeRoute } = definition;
  const [{ installationId }] = await tx.$queryRaw<[{ installationId: string }]>`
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
  return installationId;
}

/** Installs an app or upgrades it in place. An environment's installs take turns, so that each counts the others' tools. */
export async function installApp(
  { db, model }: Pick<Services, 'db'> & { model: ToolLimit },
  source: AppSource,
): Promise<Installed> {
  const { environment = 'production' } = source;
  const parsed = parseManifest(source);
  const { definition, warnings } = parsed;
  const installationId = await withLock(db, `install in ${environment}`, async (tx) => {
    if (model.maxTools) requireRoomForTools(model, await installedIn(tx, environment), definition);
    return store(tx, environment, parsed);
  });
  return { installationId, appId: definition.appId, version: definition.version, warnings };
}
