import { z } from 'zod';
import type { Arguments, Database } from '../db/connect';
import { isUnavailable } from '../db/errors';
import { environmentSchema } from '../environment';
import { EVERYTHING, type Hub } from '../events/hub';

const DOUBT_MS = 500;

/** The right to run one model step. `history` comes along when it is short. */
const leaseSchema = z.object({
  conversationId: z.string(),
  runId: z.string(),
  number: z.number(),
  userId: z.string(),
  environment: environmentSchema,
  revision: z.number(),
  history: z.unknown(),
});

const replySchema = z.object({
  verdict: z.string(),
  change: z.object({ userId: z.string(), lease: leaseSchema.nullable() }).nullable(),
  value: z.unknown(),
});

export type Lease = z.infer<typeof leaseSchema>;
export type Verdict = { verdict: string; value: unknown };

/** Commits one transition (see transition.sql), then starts the model step that it unblocked and tells the watchers. */
export type Transition = (routine: string, args: Arguments & { conversationId: string }) => Promise<Verdict>;

export function createTransition(db: Database, hub: Hub, node: string, runStep: (lease: Lease) => void): Transition {
  let doubt: NodeJS.Timeout | undefined;

  /** Without a reply there is no telling whose watchers to wake, so one hint for a spell of failures wakes them all. */
  function announceDoubt(): void {
    doubt ??= setTimeout(() => {
      doubt = undefined;
      hub.publish(EVERYTHING);
    }, DOUBT_MS).unref();
  }

  return async (routine, args) => {
    try {
      const reply = await db.write(routine, { ...args, node }, replySchema);
      if (reply.change) {
        if (reply.change.lease) runStep(reply.change.lease);
        hub.publish(`conversation:${args.conversationId}`);
        hub.publish(`user:${reply.change.userId}`);
      }
      return reply;
    } catch (error) {
      // It may have been committed all the same. If that left a lease, the next heartbeat finds it.
      if (isUnavailable(error)) announceDoubt();
      throw error;
    }
  };
}
