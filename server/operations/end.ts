import type { Services } from '../services';
import type { CallRef } from '../tokens/tokens';

/** Ends a call for `reason`, or without one if it is overdue. Says whether it was still there to end. */
export async function endCall(
  { transition }: Pick<Services, 'transition'>,
  { conversationId, toolCallId }: CallRef,
  reason?: 'dismissed',
): Promise<boolean> {
  const { verdict } = await transition('end_call', { conversationId, toolCallId, reason });
  return verdict === 'ok';
}
