import { z } from 'zod';
import { endCall } from '../operations/end';
import { fencesSchema, recoverRuns } from '../runs/recover';
import { callRefsSchema, cancelSomeCalls } from '../runs/uninstall';
import type { Services } from '../services';
import { repeat, type Repeating } from './repeat';

const SWEEP_MS = 500;
const LIMIT = 500;

const workSchema = z.object({ expired: callRefsSchema, abandoned: fencesSchema, uninstalling: z.array(z.string()) });

/** Does what is due by the clock or was left by a crash. A parked run has no timer of its own: it is found by an index. */
export function startSweep(services: Services): Repeating {
  return repeat('sweep', SWEEP_MS, services.log, async () => {
    const { expired, abandoned, uninstalling } = await services.db.call('find_work', { limit: LIMIT }, workSchema);
    await Promise.all([
      ...expired.map((call) => endCall(services, call)),
      ...uninstalling.map((installationId) => cancelSomeCalls(services, installationId)),
      recoverRuns(services, abandoned),
    ]);
    return expired.length === LIMIT || abandoned.length === LIMIT;
  });
}
