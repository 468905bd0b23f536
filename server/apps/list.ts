import { type Environment, environmentSchema } from '../environment';
import type { Services } from '../services';
import { type AppSummary, summarise } from './summary';

export type ListedApp = AppSummary & {
  installationId: string;
  environment: Environment;
  revision: number;
  /** How many operations an uninstall would cancel. */
  pending: number;
};

/** By installation. It reads the index of pending calls, however many have settled. */
export async function countPending({ db }: Pick<Services, 'db'>): Promise<Map<string, number>> {
  const rows = await db.prisma.$queryRaw<{ id: string; count: number }[]>`
    SELECT installation_id::text AS id, count(*)::int FROM tool_calls WHERE status = 'pending' GROUP BY installation_id`;
  return new Map(rows.map(({ id, count }) => [id, count]));
}

export async function listApps(services: Pick<Services, 'db' | 'catalog'>): Promise<ListedApp[]> {
  const [pending, ...environments] = await Promise.all([
    countPending(services),
    ...environmentSchema.options.map((environment) => services.catalog.installations(environment)),
  ]);
  return environments
    .flat()
    .filter(({ installed }) => installed)
    .map(({ app, revision, definition }) => ({
      ...summarise(definition),
      ...app,
      revision,
      pending: pending.get(app.installationId) ?? 0,
    }))
    .sort((left, right) => left.displayName.localeCompare(right.displayName, 'en'));
}
