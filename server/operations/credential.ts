import { hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Services } from '../services';
import type { CallRef } from '../tokens/tokens';

/** An authentic token. Whether it is still in date is for the database to say. `jobUntil` marks a job token. */
export type Credential = CallRef & { jobId?: string; jobUntil?: string };

const JOB_TOKEN = /^fjt_[\w-]{43}$/;

const jobTokenSchema = z
  .object({ conversationId: z.string(), toolCallId: z.string(), jobId: z.string(), jobUntil: z.string() })
  .nullable();

export function newJobToken(): { token: string; hash: string } {
  const token = `fjt_${randomBytes(32).toString('base64url')}`;
  return { token, hash: hash('sha256', token) };
}

export async function readCredential(
  { tokens, db }: Pick<Services, 'tokens' | 'db'>,
  token: string,
): Promise<Credential | undefined> {
  if (!JOB_TOKEN.test(token)) return tokens.readDelegated(token);
  return (await db.read('find_job_token', { hash: hash('sha256', token) }, jobTokenSchema)) ?? undefined;
}
