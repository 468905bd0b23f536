import type { Viewer } from '../auth/types';
import { endCall } from '../operations/end';
import { Refusal } from '../refusal';
import type { Services } from '../services';

/** Cancels one operation, for its user or an admin. The run goes on. `cancelled` is false if it had already ended. */
export async function dismissOperation(
  services: Pick<Services, 'db' | 'transition'>,
  viewer: Viewer,
  { installationId, operationId }: { installationId: string; operationId: string },
): Promise<{ cancelled: boolean }> {
  const call = await services.db.prisma.toolCall.findFirst({
    where: { installationId, operationId, userId: viewer.role === 'admin' ? undefined : viewer.userId },
    select: { id: true, conversationId: true },
  });
  if (!call) throw new Refusal('NOT_FOUND', 'There is no such operation.');
  return {
    cancelled: await endCall(services, { conversationId: call.conversationId, toolCallId: call.id }, 'dismissed'),
  };
}
