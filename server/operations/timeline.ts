import { z } from 'zod';
import type { Services } from '../services';
import type { CallRef } from '../tokens/tokens';

const MAX_DETAIL_LENGTH = 300;

export type Action = 'complete' | 'progress' | 'status' | 'exchange';

type Attempt = { action: Action | 'notice'; code: string; operationId?: string; detail?: string };

/** A cause can quote what an app sent, and PostgreSQL takes neither NUL nor half a surrogate pair. */
export function storableDetail(detail: string): string {
  return detail.slice(0, MAX_DETAIL_LENGTH).toWellFormed().replaceAll('\0', '\uFFFD');
}

/** Puts on a call's timeline an attempt that no routine has seen. */
export async function noteAttempt(
  { db }: Pick<Services, 'db'>,
  { conversationId, toolCallId }: CallRef,
  { detail, ...attempt }: Attempt,
): Promise<void> {
  const args = { conversationId, toolCallId, ...attempt, detail: detail && storableDetail(detail) };
  await db.write('note_attempt', args, z.null());
}
