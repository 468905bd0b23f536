import { AppError, approvalCard, createApp, type Operation } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { z } from 'zod';
import { type Example, KEEP_MS } from '../common/example';
import { formatMoney, moneySchema } from '../common/money';

const expenseSchema = moneySchema.extend({ purpose: z.string() });

/** A button settles the operation. The job token lets that happen days after the call. */
export const expenses: Example = ({ coreUrl, dataDir }) => {
  const app = createApp({ appId: 'expenses', coreUrl, store: fileStore(`${dataDir}/handles`) });
  const requests = fileStore<z.infer<typeof expenseSchema>>(`${dataDir}/requests`);

  app.tool('request-approval', async (call) => {
    const expense = expenseSchema.parse(call.input);
    await requests.set(call.operationId, expense, KEEP_MS);
    return call.defer({
      expiresInSeconds: 3 * 86_400,
      data: approvalCard({
        title: 'Approve this expense?',
        details: [
          { label: 'Purpose', value: expense.purpose },
          { label: 'Amount', value: formatMoney(expense) },
        ],
        approve: { path: '/actions/approve' },
        decline: { path: '/actions/decline' },
      }),
    });
  });

  // "No" is an answer too, so both buttons complete. Core keeps the first, and refuses one that differs.
  async function decide(operation: Operation, approved: boolean): Promise<void> {
    const expense = await requests.get(operation.id);
    if (!expense) throw new AppError('withdrawn', 'This request was withdrawn.', 409);
    const summary = `${expense.purpose} (${formatMoney(expense)}) was ${approved ? 'approved' : 'declined'}.`;
    await operation.complete({ approved, ...expense, summary });
  }

  app.action('/actions/approve', (operation) => decide(operation, true));
  app.action('/actions/decline', (operation) => decide(operation, false));
  app.onEnded(({ operationId }) => requests.delete(operationId));
  return app;
};
