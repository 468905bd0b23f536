import { z } from 'zod';
import type { Services } from '../services';
import type { Fence } from './fence';

export const fencesSchema = z.array(z.object({ conversationId: z.string(), runId: z.string(), lease: z.number() }));

/** Takes over runs that nobody is working on. One that has moved on since it was found is left alone. */
export async function recoverRuns(
  { transition, hub, log, metrics }: Pick<Services, 'transition' | 'hub' | 'log' | 'metrics'>,
  fences: Fence[],
): Promise<void> {
  await Promise.all(
    fences.map(async (fence) => {
      const { verdict } = await transition('recover_run', fence);
      if (verdict !== 'ok') return;
      hub.publish(`lease:${fence.conversationId}`);
      metrics.recoveredRuns.inc();
      log.info({ runId: fence.runId }, 'run recovered');
    }),
  );
}
