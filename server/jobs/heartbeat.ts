import { z } from 'zod';
import { EVERYTHING } from '../events/hub';
import { fencesSchema, recoverRuns } from '../runs/recover';
import type { Runner } from '../runs/runner';
import type { Services } from '../services';
import { repeat } from './repeat';

const BEAT_MS = 1500;
/** With a beat and a sweep on top, a dead or frozen node's runs go on within 10 s. */
const LAPSE_SECONDS = 8;

const beatSchema = z.object({ lapsed: z.boolean(), leases: fencesSchema });

export type Heartbeat = {
  /** Lets other nodes take this one's runs, except those with a call in flight. */
  handOver(): Promise<void>;
  /** Lets them take the rest. */
  leave(): Promise<void>;
};

/** Resolves after the first beat: a node that has none holds its leases for nothing. */
export async function startHeartbeat(
  services: Services,
  runner: Runner,
  identity: { node: string; workerId: () => string },
): Promise<Heartbeat> {
  const { db, hub, log } = services;
  let draining = false;

  async function beat(): Promise<void> {
    const { lapsed, leases } = await db.call(
      'heartbeat',
      { node: identity.node, workerId: identity.workerId(), draining, lapseSeconds: LAPSE_SECONDS },
      beatSchema,
    );
    // A node that died may have committed changes that it never announced.
    if (lapsed) hub.publish(EVERYTHING);
    // These came with a commit whose reply was lost.
    const unknown = draining ? [] : leases.filter((fence) => !runner.knows(fence));
    recoverRuns(services, unknown).catch((error: unknown) => log.debug({ err: error }, 'could not recover a run'));
  }

  await beat();
  const beating = repeat('heartbeat', BEAT_MS, log, beat);
  // If the database is away, the heartbeat lapses and has the same effect.
  const tolerate = (error: unknown): void => log.debug({ err: error }, 'could not announce the shutdown');
  return {
    async handOver() {
      draining = true;
      await beat().catch(tolerate);
    },
    async leave() {
      await beating.stop();
      await db.prisma.node.deleteMany({ where: { id: identity.node } }).catch(tolerate);
    },
  };
}
