import { z } from 'zod';
import type { Database } from '../db/connect';
import { environmentSchema } from '../environment';
import { parseExact } from '../json/exact';
import { found, type Owned } from './not-found';
import type { PendingToolResult, WaitingOnYou } from './types';

const itemSchema = z.object({
  operationId: z.string(),
  data: z
    .string()
    .nullable()
    .transform((text) => (text === null ? undefined : parseExact(text))),
  toolCallId: z.string(),
  toolName: z.string(),
  runId: z.string(),
  appId: z.string(),
  installationId: z.string(),
  environment: environmentSchema,
  createdAt: z.string(),
  expiresAt: z.string(),
});

const pendingSchema = z.array(itemSchema).nullable();

const waitingSchema = z.object({
  total: z.number(),
  items: z.array(
    z
      .object({ item: itemSchema, conversationId: z.string(), conversationTitle: z.string() })
      .transform(({ item, ...conversation }) => ({ ...item, ...conversation })),
  ),
});

/** In call order. */
export async function readPending(db: Database, owned: Owned, installationId?: string): Promise<PendingToolResult[]> {
  return found(await db.read('read_pending', { ...owned, installationId }, pendingSchema));
}

export function readWaitingOnUser(db: Database, userId: string): Promise<WaitingOnYou> {
  return db.read('read_waiting_on_user', { userId }, waitingSchema);
}
