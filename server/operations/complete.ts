import type { Completion, CompletionReply } from 'fermata-sdk/wire';
import { z } from 'zod';
import { equalJson } from '../json/equal';
import { parseFolded } from '../json/folded';
import type { Services } from '../services';
import { askAsApp } from './admit';
import type { Credential } from './credential';
import { AppRequestError } from './errors';
import { toStored, valueOf } from './outcome';
import { noteAttempt } from './timeline';

const settledSchema = z.object({
  runId: z.string(),
  standing: z.object({ status: z.enum(['completed', 'failed']), outcome: z.string().nullable() }).optional(),
});

/** Makes an outcome the result of the credential's tool call. It resolves only once that has been committed. */
export async function completeOperation(
  services: Pick<Services, 'transition' | 'hub' | 'db' | 'log'>,
  credential: Credential,
  operationId: string,
  completion: Completion,
): Promise<CompletionReply> {
  const { status } = completion;
  const value = await askAsApp(services, 'complete_operation', credential, { operationId, ...toStored(completion) });
  const { runId, standing } = settledSchema.parse(value);
  if (!standing) {
    services.log.info({ runId, toolCallId: credential.toolCallId, operationId, status }, 'operation settled');
    return { operationId, status, replayed: false };
  }

  const isReplay =
    standing.status === status &&
    (standing.outcome === null || equalJson(parseFolded(standing.outcome), valueOf(completion)));
  const code = isReplay ? 'replayed' : 'app_operation_conflict';
  await noteAttempt(services, credential, { action: 'complete', code });
  if (!isReplay) throw new AppRequestError('app_operation_conflict', { status: standing.status });
  return { operationId, status, replayed: true };
}
