import { createContext, use } from 'react';
import type { RouterOutputs } from '@/components/trpc/client';

export type Viewer = RouterOutputs['session']['me'];

export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('useViewer() works only in pages under app/(signed-in).');
  return viewer;
}
