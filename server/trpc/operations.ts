import { operationIdSchema, operationStatusSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import { environmentSchema } from '../environment';
import { getOperation, inspectCall, readMismatches, readPayload } from '../inspector/detail';
import { toolsInUse } from '../inspector/groups';
import { listOperations } from '../inspector/list';
import { overview } from '../inspector/overview';
import { resendNotice } from '../jobs/notices';
import { dismissOperation } from '../runs/dismiss';
import { adminProcedure, memberProcedure, plainText, router, uuid } from './init';
import { time, timeCursor } from './time-cursor';

const name = plainText.max(200);
const period = z.enum(['1h', '24h', '7d', '30d']);

const scope = z.object({
  appId: name.optional(),
  environment: environmentSchema.optional(),
  toolName: name.optional(),
});
const call = z.object({ toolCallId: uuid });
const operation = z.object({ installationId: uuid, operationId: operationIdSchema });
const address = z.union([call, operation], 'give a toolCallId, or an installationId and an operationId');

const listQuery = scope
  .extend({
    status: z.enum([...operationStatusSchema.options, 'refused']).optional(),
    from: time.optional(),
    to: time.optional(),
    within: period.optional(),
    search: plainText.trim().max(400).optional(),
    refusedOnly: z.boolean().optional(),
    cursor: timeCursor,
    limit: z.int().min(1).max(200).default(50),
  })
  .prefault({});

export const operationsRouter = router({
  list: adminProcedure.input(listQuery).query(({ ctx, input }) => listOperations(ctx.services, input)),

  get: adminProcedure.input(address).query(({ ctx, input }) => getOperation(ctx.services, input)),

  cancel: memberProcedure
    .input(operation)
    .mutation(({ ctx, input }) => dismissOperation(ctx.services, ctx.viewer, input)),

  resendNotice: adminProcedure.input(call).mutation(({ ctx, input }) => resendNotice(ctx.services, input.toolCallId)),

  overview: adminProcedure
    .input(scope.extend({ period: period.default('24h') }).prefault({}))
    .query(({ ctx, input }) => overview(ctx.services, input, input.period)),

  tools: adminProcedure.query(({ ctx }) => toolsInUse(ctx.services)),

  // The page polls `inspect`, and asks once for what grows with the outcome.
  inspect: adminProcedure.input(address).query(({ ctx, input }) => inspectCall(ctx.services, input)),

  payload: adminProcedure
    .input(call.extend({ name: z.enum(['input', 'data', 'outcome', 'lateOutcome', 'modelOutput']) }))
    .query(({ ctx, input }) => readPayload(ctx.services, input.toolCallId, input.name)),

  mismatches: adminProcedure.input(call).query(({ ctx, input }) => readMismatches(ctx.services, input.toolCallId)),
});
