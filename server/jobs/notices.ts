import { endedEventSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import type { AppReply } from '../apps/client';
import { noteAttempt } from '../operations/timeline';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { startWorker, type Worker } from './worker';

const TIMEOUT_MS = 10_000;

const noticeSchema = z.object({
  conversationId: z.string(),
  installationId: z.string(),
  userId: z.string(),
  event: endedEventSchema,
});

function failureOf(reply: AppReply): string | undefined {
  if (reply.kind === 'answered') return reply.status < 300 ? undefined : `HTTP ${reply.status}`;
  return reply.kind === 'unreachable' ? reply.cause : reply.kind;
}

/** Throws to have the job tried again. */
async function deliver(services: Services, payload: unknown): Promise<void> {
  const { conversationId, installationId, userId, event } = noticeSchema.parse(payload);
  const { toolCallId, operationId } = event;
  const target = await services.catalog.noticeTarget(installationId);
  // An upgrade has dropped the event.
  if (!target) return;
  const body = JSON.stringify({ body: { event } });
  const scope = `event:${event.type}`;
  const failure = failureOf(await services.appClient.send({ ...target, userId, scope, body, timeoutMs: TIMEOUT_MS }));
  const code = failure ? 'notice_failed' : 'ok';
  services.metrics.notices.inc({ code });
  await noteAttempt(services, { conversationId, toolCallId }, { action: 'notice', code, detail: failure });
  if (!failure) return;
  services.log.warn({ toolCallId, operationId, appId: target.app.appId, failure }, 'notice not delivered');
  throw new Error(failure);
}

/** Delivers the `app-operation.ended` jobs that notices.sql queues. */
export function startNoticeWorker(services: Services): Worker {
  return startWorker(services, { notice: (payload) => deliver(services, payload) });
}

export async function resendNotice({ db }: Pick<Services, 'db'>, toolCallId: string): Promise<void> {
  if (await db.call('resend_notice', { toolCallId }, z.boolean().nullable())) return;
  throw new Refusal(
    'CONFLICT',
    'There is no notice to send: Core did not end this call, or its app does not take app-operation.ended.',
  );
}
