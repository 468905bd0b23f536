import { z } from 'zod';
import { readPending, readWaitingOnUser } from '../conversations/pending';
import { hints } from '../events/hints';
import { liveValue, pacedHints } from '../events/live-value';
import { conversationProcedure } from './conversation-procedure';
import { memberProcedure, router, stream, uuid } from './init';

export const composerRouter = router({
  pendingToolResults: conversationProcedure
    .input(z.object({ installationId: uuid.optional() }))
    .subscription(({ ctx: { services, owned }, input, signal }) =>
      stream(signal, (until) =>
        liveValue(hints(services.hub, [`conversation:${owned.conversationId}`], until), until, () =>
          readPending(services.db, owned, input.installationId),
        ),
      ),
    ),

  waitingOnYou: memberProcedure.subscription(({ ctx: { services, viewer }, signal }) =>
    stream(signal, (until) =>
      liveValue(pacedHints(services.hub, `user:${viewer.userId}`, until), until, () =>
        readWaitingOnUser(services.db, viewer.userId),
      ),
    ),
  ),
});
