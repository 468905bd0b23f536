import { z } from 'zod';
import { parseParts, userText } from '../conversations/stored-parts';
import type { ProsePart, SettledCall, Turn } from '../model/types';
import type { Lease } from '../operations/transition';
import type { Services } from '../services';

const historySchema = z.object({
  messages: z.array(z.tuple([z.boolean(), z.string()])).nullable(),
  calls: z.array(
    z.object({ id: z.string(), isError: z.boolean(), input: z.string(), output: z.string(), outputBytes: z.number() }),
  ),
});

/** The conversation so far, with exactly one result for each call. */
export async function readTurns({ db, model }: Pick<Services, 'db' | 'model'>, lease: Lease): Promise<Turn[]> {
  const { conversationId, runId } = lease;
  const history = lease.history
    ? historySchema.parse(lease.history)
    : await db.read('read_history', { conversationId, runId, maxBytes: model.historyBytes }, historySchema);
  const calls = new Map(history.calls.map((call) => [call.id, call]));

  return (history.messages ?? []).map(([isUser, stored]): Turn => {
    if (isUser) return { role: 'user', text: userText(stored) };
    const parts = parseParts(stored).flatMap((part): (ProsePart | SettledCall)[] => {
      if (part.type !== 'tool') return [part];
      const call = calls.get(part.toolCallId);
      return call ? [{ type: 'tool', name: part.name ?? '', providerMetadata: part.providerMetadata, ...call }] : [];
    });
    return { role: 'assistant', parts };
  });
}
