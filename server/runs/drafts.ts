import { z } from 'zod';
import type { DraftPartHead } from '../conversations/types';
import type { Database } from '../db/connect';
import type { Draft } from './draft';

export type DraftPart = DraftPartHead & { text: string };
export type DraftView = { messageId: string; parts: DraftPart[] };

const savedSchema = z
  .object({ messageId: z.string(), runId: z.string(), lease: z.number(), parts: z.string() })
  .nullable();

const partsSchema = z.array(
  z.discriminatedUnion('type', [
    z.object({ type: z.enum(['text', 'reasoning']), text: z.string() }),
    z.object({
      type: z.literal('tool'),
      text: z.string(),
      toolCallId: z.string(),
      toolName: z.string(),
      appId: z.string().nullable(),
      installationId: z.string().nullable(),
    }),
  ]),
);

/** Finds the step that a conversation is streaming: in memory if this node runs it, else as it was last saved. */
export class Drafts {
  readonly #local = new Map<string, Draft>();

  constructor(private readonly db: Database) {}

  add(draft: Draft): void {
    this.#local.set(draft.lease.conversationId, draft);
  }

  remove(draft: Draft): void {
    const { conversationId } = draft.lease;
    if (this.#local.get(conversationId) === draft) this.#local.delete(conversationId);
  }

  /** Saves what has been streamed so far, so that a stop keeps all that the user has seen. */
  async flush(conversationId: string): Promise<void> {
    await this.#local.get(conversationId)?.save();
  }

  async read(conversationId: string, runId: string, lease: number): Promise<DraftView | undefined> {
    const local = this.#local.get(conversationId);
    if (local?.lease.runId === runId && local.lease.number === lease) return local.view();
    const saved = await this.db.read('read_draft', { conversationId }, savedSchema);
    if (saved?.runId !== runId || saved.lease !== lease) return undefined;
    return { messageId: saved.messageId, parts: partsSchema.parse(JSON.parse(saved.parts)) };
  }
}
