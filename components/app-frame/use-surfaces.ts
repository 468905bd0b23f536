import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { trpc, type RouterOutputs } from '@/components/trpc/client';
import type { Environment } from '@/server/environment';

export type InstalledApp = RouterOutputs['apps']['surfaces'][number];
export type Surface = InstalledApp['ui'][number];

/** Short, so that a call to an app that was installed a moment ago finds its view. */
const SURFACES_FRESH_MS = 2000;

export function useInstalledApps(environment: Environment): InstalledApp[] | undefined {
  return trpc.apps.surfaces.useQuery({ environment }, { staleTime: SURFACES_FRESH_MS }).data;
}

/** An app's modules, styles and locales, fetched once for each revision however many frames use them. */
export function useAppAssets({
  installationId,
  revision,
}: InstalledApp): UseQueryResult<RouterOutputs['apps']['assets']> {
  const { client } = trpc.useUtils();
  return useQuery({
    queryKey: ['app-assets', installationId, revision],
    queryFn: () => client.apps.assets.query({ installationId }),
    staleTime: 'static',
  });
}
