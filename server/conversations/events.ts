import { persist } from '../db/persist';
import { hints } from '../events/hints';
import type { DraftView } from '../runs/drafts';
import type { Services } from '../services';
import { type Cursor, readCursor, writeCursor } from './cursor';
import type { Owned } from './not-found';
import { type Page, readPage, toConversation } from './read';
import type { ConversationEvent } from './types';

/** Moves `cursor` past each event before yielding it. */
function* draftEvents(cursor: Cursor, { messageId, parts }: DraftView): Generator<ConversationEvent> {
  for (const [index, { text, ...part }] of parts.entries()) {
    if (cursor.draft?.messageId !== messageId) cursor.draft = { messageId, lengths: [] };
    const offset = cursor.draft.lengths[index];
    // A subscriber that comes from the node which runs the step can be ahead of the saved draft.
    if (offset !== undefined && offset >= text.length) continue;
    cursor.draft.lengths[index] = text.length;
    yield { type: 'text-delta', messageId, index, part, offset: offset ?? 0, delta: text.slice(offset) };
  }
}

/**
 * A conversation's events from `lastEventId` on, each with the id to resume after it. There is no event log: each hint
 * is answered by reading what differs from the cursor, so nothing is missed, nothing comes twice, and a subscriber
 * that falls behind gets fewer, larger events.
 */
export async function* conversationEvents(
  { db, hub, drafts }: Pick<Services, 'db' | 'hub' | 'drafts'>,
  owned: Owned,
  lastEventId: string | null | undefined,
  signal: AbortSignal,
): AsyncGenerator<[id: string, event: ConversationEvent]> {
  const { conversationId } = owned;
  const stored = `conversation:${conversationId}` as const;
  const cursor = readCursor(lastEventId ?? '') ?? { seq: 0 };
  let current: (Pick<Page, 'lease'> & Pick<Page['state'], 'run'>) | undefined;

  async function readStored(): Promise<ConversationEvent | undefined> {
    const before = cursor.seq;
    const changes = before > 0 ? await readPage(db, owned, { after: before }) : undefined;
    const isGapless = changes && !changes.hasOlder && changes.seq >= before;
    const page = isGapless ? changes : await readPage(db, owned);
    current = { lease: page.lease, run: page.state.run };
    cursor.seq = page.seq;
    if (!isGapless || page.messages.some(({ id }) => id === cursor.draft?.messageId)) cursor.draft = undefined;
    if (!isGapless) return { type: 'snapshot', conversation: toConversation(conversationId, page) };
    return page.seq > before
      ? { type: 'changes', ...page.state, messages: page.messages, parts: page.olderParts }
      : undefined;
  }

  /** A draft of another lease is void, or belongs to a change that has yet to be read. */
  async function readDraft(): Promise<DraftView | undefined> {
    if (current?.run.status !== 'running') return undefined;
    return drafts.read(conversationId, current.run.id, current.lease);
  }

  for await (const hinted of hints(hub, [stored, `draft:${conversationId}`], signal)) {
    const event = hinted.has(stored) ? await persist(readStored, signal) : undefined;
    if (event) yield [writeCursor(cursor), event];

    const draft = await persist(readDraft, signal);
    const shownId = cursor.draft?.messageId;
    if (shownId && shownId !== draft?.messageId && (draft || event)) {
      cursor.draft = undefined;
      yield [writeCursor(cursor), { type: 'draft-dropped', messageId: shownId }];
    }
    if (draft) for (const delta of draftEvents(cursor, draft)) yield [writeCursor(cursor), delta];
  }
}
