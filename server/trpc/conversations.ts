import { tracked } from '@trpc/server';
import { z } from 'zod';
import { conversationEvents } from '../conversations/events';
import { listConversations, updateConversation } from '../conversations/list';
import { readPage, readToolCall, toConversation } from '../conversations/read';
import { pacedHints } from '../events/live-value';
import { deleteConversation } from '../runs/commands';
import { conversationProcedure } from './conversation-procedure';
import { memberProcedure, plainText, router, stream, uuid } from './init';
import { timeCursor } from './time-cursor';

export const conversationsRouter = router({
  list: memberProcedure
    .input(
      z
        .object({
          search: plainText.max(200).optional(),
          cursor: timeCursor,
          limit: z.int().min(1).max(200).default(50),
        })
        .prefault({}),
    )
    .query(({ ctx, input }) => listConversations(ctx.services.db, ctx.viewer.userId, input)),

  /** Counts up whenever the viewer's list may have changed. */
  activity: memberProcedure.subscription(({ ctx, signal }) =>
    stream(signal, async function* (until) {
      let tick = 0;
      for await (const _ of pacedHints(ctx.services.hub, `user:${ctx.viewer.userId}`, until)) yield tick++;
    }),
  ),

  get: conversationProcedure.query(async ({ ctx, input }) =>
    toConversation(input.conversationId, await readPage(ctx.services.db, ctx.owned)),
  ),

  messages: conversationProcedure.input(z.object({ before: z.int32().min(1) })).query(async ({ ctx, input }) => {
    const { messages, hasOlder } = await readPage(ctx.services.db, ctx.owned, { before: input.before });
    return { messages, hasOlder };
  }),

  toolCall: conversationProcedure
    .input(z.object({ toolCallId: uuid }))
    .query(({ ctx, input }) => readToolCall(ctx.services.db, ctx.owned, input.toolCallId)),

  events: conversationProcedure
    .input(z.object({ lastEventId: z.string().nullish() }))
    .subscription(({ ctx, input, signal }) =>
      stream(signal, async function* (until) {
        for await (const [id, event] of conversationEvents(ctx.services, ctx.owned, input.lastEventId, until)) {
          yield tracked(id, event);
        }
      }),
    ),

  rename: conversationProcedure
    .input(z.object({ title: plainText.trim().min(1).max(200) }))
    .mutation(({ ctx, input }) => updateConversation(ctx.services, ctx.owned, input.title)),

  markRead: conversationProcedure.mutation(({ ctx }) => updateConversation(ctx.services, ctx.owned)),

  delete: conversationProcedure.mutation(({ ctx }) => deleteConversation(ctx.services, ctx.owned)),
});
