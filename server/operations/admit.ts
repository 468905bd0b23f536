import { ERROR_STATUS, operationStatusSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import type { Arguments } from '../db/connect';
import { hints } from '../events/hints';
import type { Services } from '../services';
import type { Credential } from './credential';
import { endCall } from './end';
import { AppRequestError, isErrorCode } from './errors';
import type { Verdict } from './transition';

const HOLD_MS = 2000;
const HOLD_BACKSTOP_MS = 250;

const endingSchema = z.object({ status: operationStatusSchema, reason: z.string().nullable() });

function refusalFor({ verdict, value }: Verdict): Error {
  if (!isErrorCode(verdict)) return new Error(`Unexpected verdict: ${verdict}`);
  if (ERROR_STATUS[verdict] !== 409) return new AppRequestError(verdict);
  const { status, reason } = endingSchema.parse(value);
  return new AppRequestError(verdict, { status, reason: reason ?? undefined });
}

/** Runs a routine that begins with `admit` (see admit.sql) until its verdict is final. Gives its value, or throws. */
export async function askAsApp(
  services: Pick<Services, 'transition' | 'hub'>,
  routine: string,
  credential: Credential,
  args: Arguments,
): Promise<unknown> {
  async function ask(mayWait: boolean): Promise<Verdict> {
    const reply = await services.transition(routine, { ...credential, ...args, mayWait });
    if (reply.verdict !== 'overdue') return reply;
    await endCall(services, credential);
    return ask(mayWait);
  }

  let reply = await ask(true);
  if (reply.verdict === 'in_flight') {
    // The request has overtaken the tool's own answer.
    const topic = `conversation:${credential.conversationId}` as const;
    for await (const _ of hints(services.hub, [topic], AbortSignal.timeout(HOLD_MS), HOLD_BACKSTOP_MS)) {
      reply = await ask(true);
      if (reply.verdict !== 'in_flight') break;
    }
    if (reply.verdict === 'in_flight') reply = await ask(false);
  }
  if (reply.verdict !== 'ok') throw refusalFor(reply);
  return reply.value;
}
