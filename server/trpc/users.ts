import { z } from 'zod';
import { disable, enable, invite, listPeople, newSignInLink, setRole } from '../auth/people';
import { emailSchema, roleSchema } from '../auth/schemas';
import { adminProcedure, plainText, router, uuid } from './init';

const emailText = plainText.max(254).trim().toLowerCase();
const oneUser = z.object({ userId: uuid });

export const usersRouter = router({
  list: adminProcedure
    .input(
      z
        .object({
          search: emailText.optional(),
          cursor: emailText.nullish(),
          limit: z.int().min(1).max(200).default(50),
        })
        .prefault({}),
    )
    .query(({ ctx, input }) => listPeople(ctx.services.db, input)),

  create: adminProcedure
    .input(z.object({ email: emailSchema, role: roleSchema }))
    .mutation(({ ctx, input }) => invite(ctx.services, input)),

  signInLink: adminProcedure
    .input(z.object({ email: emailText.optional() }).optional())
    .mutation(({ ctx, input }) => newSignInLink(ctx.services, input?.email)),

  setRole: adminProcedure
    .input(oneUser.extend({ role: roleSchema }))
    .mutation(({ ctx, input }) => setRole(ctx.services, input.userId, input.role)),

  disable: adminProcedure.input(oneUser).mutation(({ ctx, input }) => disable(ctx.services, input.userId)),

  enable: adminProcedure.input(oneUser).mutation(({ ctx, input }) => enable(ctx.services, input.userId)),
});
