import { NO_EMAIL } from '../auth/schemas';
import { memberProcedure, router } from './init';

export const sessionRouter = router({
  me: memberProcedure.query(async ({ ctx: { services, viewer } }) => {
    // A WebSocket's viewer is as old as the connection, and the email may have changed since.
    const { email, accounts } = await services.db.prisma.user.findUniqueOrThrow({
      where: { id: viewer.userId },
      select: { email: true, accounts: { select: { id: true } } },
    });
    const { label } = services.model;
    return {
      userId: viewer.userId,
      email,
      role: viewer.role,
      hasEmail: email !== NO_EMAIL,
      hasPassword: accounts.length > 0,
      model: { label, isDemo: label === 'demo' },
      ...services.tokens.deployment,
    };
  }),
});
