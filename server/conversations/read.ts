import { z } from 'zod';
import type { Database } from '../db/connect';
import { type Environment, environmentSchema } from '../environment';
import { Refusal } from '../refusal';
import { found, type Owned } from './not-found';
import { parseParts, userText } from './stored-parts';
import { callRowSchema, toToolPart } from './tool-part';
import type { ConversationState, ConversationView, MessageView, PartView, ToolPartView } from './types';

export const runStatusSchema = z.enum(['running', 'waiting', 'completed', 'stopped', 'failed']);

function jsonText<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z
    .string()
    .nullable()
    .transform((text) => (text === null ? undefined : schema.parse(JSON.parse(text))));
}

const messageRowSchema = z.object({
  id: z.string(),
  seq: z.number(),
  runId: z.string(),
  isUser: z.boolean(),
  parts: z.string(),
  cutShort: z.boolean(),
  createdAt: z.string(),
});

const conversationRowSchema = z.object({
  seq: z.number(),
  title: z.string(),
  environment: environmentSchema,
  run: z.object({
    id: z.string(),
    status: runStatusSchema,
    lease: z.number(),
    error: jsonText(z.object({ code: z.string(), message: z.string() })),
    retrying: jsonText(z.object({ attempt: z.number(), message: z.string(), nextAt: z.string() })),
  }),
  queued: z.array(z.object({ id: z.string(), parts: z.string(), held: z.boolean(), createdAt: z.string() })),
  messages: z.array(messageRowSchema),
  hasOlder: z.boolean(),
  calls: z.array(callRowSchema),
});
const maybeConversationSchema = conversationRowSchema.nullable();

export type Page = {
  seq: number;
  /** The lease of the latest run: only a draft written under it is current. */
  lease: number;
  environment: Environment;
  state: ConversationState;
  messages: MessageView[];
  hasOlder: boolean;
  /** Tool parts that changed in messages before this page. */
  olderParts: ToolPartView[];
};

/** Takes the message's tool parts out of `calls`. */
function toMessage(row: z.infer<typeof messageRowSchema>, calls: Map<string, ToolPartView>): MessageView {
  const parts = parseParts(row.parts).flatMap((part): PartView[] => {
    if (part.type !== 'tool') return part.text ? [{ type: part.type, text: part.text }] : [];
    const call = calls.get(part.toolCallId);
    calls.delete(part.toolCallId);
    return call ? [call] : [];
  });
  const { id, seq, runId, createdAt } = row;
  return {
    id,
    seq,
    runId,
    role: row.isUser ? 'user' : 'assistant',
    parts,
    createdAt,
    cutShort: row.cutShort || undefined,
  };
}

/** The latest page of messages: of all of them, of those `before` a `seq`, or of those `after` one. */
export async function readPage(
  db: Database,
  owned: Owned,
  range: { before?: number; after?: number } = {},
): Promise<Page> {
  const row = found(await db.read('read_conversation', { ...owned, ...range }, maybeConversationSchema));
  const { lease, ...run } = row.run;
  const calls = new Map(row.calls.map((call) => [call.toolCallId, toToolPart(call)]));
  const messages = row.messages.map((message) => toMessage(message, calls));
  const queued = row.queued.map(({ parts, ...message }) => ({ ...message, text: userText(parts) }));
  const { seq, environment, title, hasOlder } = row;
  return {
    seq,
    lease,
    environment,
    state: { title, run, queued },
    messages,
    hasOlder,
    olderParts: [...calls.values()],
  };
}

export function toConversation(id: string, { environment, state, messages, hasOlder, seq }: Page): ConversationView {
  return { id, environment, ...state, messages, hasOlder, cursor: String(seq) };
}

export async function readToolCall(db: Database, owned: Owned, toolCallId: string): Promise<ToolPartView> {
  const row = await db.read('read_tool_call', { ...owned, toolCallId }, callRowSchema.nullable());
  if (!row) throw new Refusal('NOT_FOUND', 'This conversation has no such tool call.');
  return toToolPart(row);
}
