import type { Database } from '../db/connect';
import type { Environment } from '../environment';
import { isJsonObject } from '../json/exact';
import type { AppDefinition } from './definition';
import { assembleToolset, type CompiledInstallation, compileInstallation } from './toolset';
import type { Catalog, Toolset } from './types';

/** One environment at one moment. Revisions only grow, so their sum orders snapshots. */
type Snapshot = { revision: number; byId: Map<string, CompiledInstallation>; toolset: Toolset };

type Row = { id: string; revision: number; installed: boolean; definition: string | null };

export function createCatalog({ prisma }: Pick<Database, 'prisma'>): Catalog {
  const snapshots = new Map<Environment, Snapshot>();
  const loading = new Map<Environment, Promise<Snapshot>>();

  /** One statement, so that the sum describes a state that really was. It leaves out the definitions that we have. */
  async function load(environment: Environment): Promise<Snapshot> {
    const known = snapshots.get(environment)?.byId ?? new Map<string, CompiledInstallation>();
    const knownRevisions = JSON.stringify(Object.fromEntries([...known].map(([id, { revision }]) => [id, revision])));
    const rows = await prisma.$queryRaw<Row[]>`
      SELECT id::text, revision, uninstalled_at IS NULL AS installed,
        CASE WHEN (${knownRevisions}::text::jsonb ->> id::text)::int = revision THEN NULL ELSE definition END AS definition
      FROM installations WHERE environment = ${environment}::text::environment ORDER BY app_id`;
    const revision = rows.reduce((sum, row) => sum + row.revision, 0);
    const current = snapshots.get(environment);
    if (current && current.revision >= revision) return current;

    const installations = rows.flatMap(({ id, definition: text, ...state }) => {
      if (text === null) return known.get(id) ?? [];
      const definition = JSON.parse(text) as AppDefinition;
      return compileInstallation({
        ...state,
        definition,
        app: { installationId: id, appId: definition.appId, environment },
      });
    });
    const byId = new Map(installations.map((installation) => [installation.app.installationId, installation]));
    const snapshot = { revision, byId, toolset: assembleToolset(installations) };
    snapshots.set(environment, snapshot);
    return snapshot;
  }

  function sharedLoad(environment: Environment): Promise<Snapshot> {
    const shared = loading.get(environment) ?? load(environment).finally(() => loading.delete(environment));
    loading.set(environment, shared);
    return shared;
  }

  async function snapshotThat(environment: Environment, isRecent: (snapshot: Snapshot) => boolean): Promise<Snapshot> {
    const cached = snapshots.get(environment);
    if (cached && isRecent(cached)) return cached;
    const loaded = await sharedLoad(environment);
    // That load may have begun before the change that the caller knows of. The next one cannot have.
    return isRecent(loaded) ? loaded : sharedLoad(environment);
  }

  async function installation(id: string): Promise<CompiledInstallation | undefined> {
    const row = await prisma.installation.findUnique({ where: { id }, select: { environment: true, revision: true } });
    if (!row) return undefined;
    const snapshot = await snapshotThat(row.environment, ({ byId }) => (byId.get(id)?.revision ?? 0) >= row.revision);
    return snapshot.byId.get(id);
  }

  return {
    installation,

    async installations(environment) {
      return [...(await load(environment)).byId.values()];
    },

    async toolset(environment, revision) {
      return (await snapshotThat(environment, (snapshot) => snapshot.revision >= revision)).toolset;
    },

    async noticeTarget(installationId) {
      const found = await installation(installationId);
      const route = found?.definition.noticeRoute;
      return route && { app: found.app, route };
    },

    async outputMismatches(installationId, toolName, result) {
      const validate = (await installation(installationId))?.outputValidators.get(toolName);
      if (!validate) return [];
      const value: unknown = JSON.parse(result);
      // `_sota` speaks to Core, and is no part of the tool's output.
      if (isJsonObject(value)) delete value._sota;
      return validate(value, 'result');
    },
  };
}
