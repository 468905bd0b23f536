import { z } from 'zod';
import { memberProcedure, uuid } from './init';

/** For a procedure on one of the viewer's conversations. The routines check that it is theirs. */
export const conversationProcedure = memberProcedure
  .input(z.object({ conversationId: uuid }))
  .use(({ ctx, input, next }) =>
    next({ ctx: { owned: { conversationId: input.conversationId, userId: ctx.viewer.userId } } }),
  );
