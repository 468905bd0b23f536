import { z } from 'zod';
import { environmentSchema } from '../environment';
import { retryRun, sendMessage, sendQueued, stopRun, withdrawMessage } from '../runs/commands';
import { conversationProcedure } from './conversation-procedure';
import { router, uuid } from './init';

const run = z.object({ runId: uuid.optional() });
const queuedMessage = z.object({ messageId: uuid });

export const runsRouter = router({
  send: conversationProcedure
    .input(
      z.object({
        text: z.string().regex(/\S/, 'must not be blank'),
        messageId: uuid.optional(),
        environment: environmentSchema.optional(),
        whenBusy: z.enum(['steer', 'queue']).default('queue'),
      }),
    )
    .mutation(({ ctx, input }) => sendMessage(ctx.services, ctx.owned, input)),

  stop: conversationProcedure.input(run).mutation(({ ctx, input }) => stopRun(ctx.services, ctx.owned, input.runId)),

  retry: conversationProcedure.input(run).mutation(({ ctx, input }) => retryRun(ctx.services, ctx.owned, input.runId)),

  sendQueued: conversationProcedure
    .input(queuedMessage)
    .mutation(({ ctx, input }) => sendQueued(ctx.services, ctx.owned, input.messageId)),

  withdraw: conversationProcedure
    .input(queuedMessage)
    .mutation(({ ctx, input }) => withdrawMessage(ctx.services, ctx.owned, input.messageId)),
});
