import { z } from 'zod';
import type { Database } from '../db/connect';
import { environmentSchema } from '../environment';
import type { Services } from '../services';
import { conversationNotFound, type Owned } from './not-found';
import { runStatusSchema } from './read';
import type { ConversationSummary } from './types';

const summariesSchema = z.array(
  z.object({
    id: z.string(),
    title: z.string(),
    environment: environmentSchema,
    runStatus: runStatusSchema,
    pending: z.number(),
    unread: z.boolean(),
    activeAt: z.string(),
  }),
);

export type ConversationList = { items: ConversationSummary[]; nextCursor: string | null };

/** Most recently active first. `search` looks in titles. */
export async function listConversations(
  db: Database,
  userId: string,
  { search, cursor, limit }: { search?: string; cursor?: { time: string; id: string }; limit: number },
): Promise<ConversationList> {
  const args = { userId, search, beforeAt: cursor?.time, beforeId: cursor?.id, limit: limit + 1 };
  const rows = await db.read('list_conversations', args, summariesSchema);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), nextCursor: last ? `${last.activeAt}_${last.id}` : null };
}

/** Renames a conversation, or without a title marks it as read. */
export async function updateConversation(
  { transition }: Pick<Services, 'transition'>,
  owned: Owned,
  title?: string,
): Promise<void> {
  const { verdict } = await transition('update_conversation', { ...owned, title });
  if (verdict === 'not_found') throw conversationNotFound();
}
