import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type RouterInputs, type RouterOutputs, trpc } from '@/components/trpc/client';
import type { Environment } from '@/server/environment';
import { type PickedFolder, readFiles, readManifest } from './picked-folder';

/** `source` is exactly what was previewed, and so what is installed. */
export type Previewed = { source: RouterInputs['apps']['install']; preview: RouterOutputs['apps']['preview'] };

export function usePreview(folder: PickedFolder | undefined, environment: Environment): UseQueryResult<Previewed> {
  const { client } = trpc.useUtils();

  /** The manifest goes first, and each answer says which files are needed. No other file leaves the browser. */
  async function previewFolder(picked: PickedFolder): Promise<Previewed> {
    const manifest = await readManifest(picked);
    let files: Record<string, string> = {};
    let known = 0;
    for (;;) {
      const source = { manifest, environment, files };
      const preview = await client.apps.preview.mutate(source);
      if (preview.neededFiles.length <= known) return { source, preview };
      known = preview.neededFiles.length;
      files = await readFiles(picked, preview.neededFiles, preview.maxBytes);
    }
  }

  return useQuery({
    queryKey: ['app-preview', folder?.pickedAt, environment],
    queryFn: folder ? () => previewFolder(folder) : skipToken,
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });
}
