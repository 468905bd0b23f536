import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type RouterInputs, type RouterOutputs, trpc } from '@/components/trpc/client';
import type { Environment } from '@/server/environment';
import { type PickedFolder, readFiles, readManifest } from './picked-folder';

/** `source` is exactly what was previewed, and so what is installed. */
export type Previewed = { source: RouterInputs['apps']['install']; preview: RouterOutputs['apps']['preview'] };

export function usePreview(folder: PickedFolder | undefined, environment: Environment): UseQueryResult<Previewed> {
  const { client } = trpc.useUtils();

  /** The manifest goes first, to learn which files it names. No other file leaves the browser. */
  async function previewFolder(picked: PickedFolder): Promise<Previewed> {
    const manifest = await readManifest(picked);
    const first = await client.apps.preview.mutate({ manifest, environment });
    if (first.neededFiles.length === 0) return { source: { manifest, environment }, preview: first };
    const source = { manifest, environment, files: await readFiles(picked, first.neededFiles, first.maxBytes) };
    return { source, preview: await client.apps.preview.mutate(source) };
  }

  return useQuery({
    queryKey: ['app-preview', folder?.pickedAt, environment],
    queryFn: folder ? () => previewFolder(folder) : skipToken,
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });
}
