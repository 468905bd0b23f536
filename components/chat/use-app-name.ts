import { trpc } from '@/components/trpc/client';
import type { Environment } from '@/server/environment';

const FRESH_MS = 30_000;

/** An app's display name. Until that has loaded, its id. */
export function useAppName(
  environment: Environment,
  { installationId, appId }: { installationId: string | null; appId: string | null },
): string | undefined {
  const { data } = trpc.apps.surfaces.useQuery(
    { environment },
    { staleTime: FRESH_MS, select: (apps) => apps.find((app) => app.installationId === installationId)?.displayName },
  );
  return data ?? appId ?? undefined;
}
