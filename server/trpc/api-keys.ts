import { z } from 'zod';
import { createApiKey, listApiKeys, revokeApiKey } from '../auth/api-keys';
import { memberProcedure, plainText, router, uuid } from './init';

const keyName = plainText.trim().min(1, 'must not be empty').max(100, 'must have at most 100 characters');

export const apiKeysRouter = router({
  list: memberProcedure
    .input(z.object({ userId: uuid.optional() }).optional())
    .query(({ ctx, input }) => listApiKeys(ctx.services.db, ctx.viewer, input?.userId)),

  create: memberProcedure
    .input(z.object({ name: keyName, userId: uuid.optional() }))
    .mutation(({ ctx, input }) => createApiKey(ctx.services.db, ctx.viewer, input)),

  revoke: memberProcedure.input(z.object({ id: uuid })).mutation(async ({ ctx, input }) => {
    await revokeApiKey(ctx.services, ctx.viewer, input.id);
    return { id: input.id };
  }),
});
