import { Refusal } from '../refusal';

/** Someone else's conversation looks exactly like one that does not exist. */
export function conversationNotFound(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such conversation.');
}

export function found<T>(value: T | null): T {
  if (value === null) throw conversationNotFound();
  return value;
}

/** What a transition on a user's own conversation needs to know. */
export type Owned = { conversationId: string; userId: string };
