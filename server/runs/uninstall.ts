import { z } from 'zod';
import { endCall } from '../operations/end';
import { Refusal } from '../refusal';
import type { Services } from '../services';

type Needs = Pick<Services, 'db' | 'transition'>;

export const callRefsSchema = z.array(z.object({ conversationId: z.string(), toolCallId: z.string() }));

/** Cancels some of an uninstalled app's calls, and says how many it found. The sweep does this after a crash. */
export async function cancelSomeCalls(services: Needs, installationId: string): Promise<number> {
  const calls = await services.db.call('find_uninstalled_calls', { installationId }, callRefsSchema);
  await Promise.all(calls.map((call) => endCall(services, call)));
  return calls.length;
}

/** Withdraws an app and cancels its operations. Their runs go on. */
export async function uninstallApp(services: Needs, installationId: string): Promise<void> {
  const exists = await services.db.call('mark_uninstalled', { installationId }, z.boolean());
  if (!exists) throw new Refusal('NOT_FOUND', 'There is no such installation.');
  while ((await cancelSomeCalls(services, installationId)) > 0);
}
