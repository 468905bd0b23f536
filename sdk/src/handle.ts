import * as z from 'zod';
import { deferralSchema, type Progress } from './wire.js';

export const handleSchema = z.object({
  operationId: z.string(),
  toolCallId: z.string(),
  /** Whose conversation is waiting. */
  userId: z.string(),
  installationId: z.string(),
  /** The delegated token or, with `jobId`, a job token. */
  token: z.string(),
  jobId: z.string().optional(),
  /** When the job token runs out. */
  expiresAt: z.iso.datetime().optional(),
});

/** All that is needed to settle one operation, as plain JSON. It holds a token: store it like a password. */
export type Handle = z.infer<typeof handleSchema>;

export type DeferredReply = { _sota: { deferredToolResult: z.infer<typeof deferralSchema> } };

/** The JSON that a tool answers with to say "later". */
export function deferral({ operationId }: Pick<Handle, 'operationId'>, options: Progress = {}): DeferredReply {
  return { _sota: { deferredToolResult: deferralSchema.parse({ ...options, operationId }) } };
}
