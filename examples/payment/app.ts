import { createApp, errorResponse, linkCard, OperationEndedError } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { Hono } from 'hono';
import type { Example } from '../common/example';
import { formatMoney } from '../common/money';
import { orderSchema, simulatedProvider } from './provider';

/** A webhook settles the operation, however often it is delivered. */
export const payment: Example = (settings) => {
  const app = createApp({
    appId: 'payment',
    coreUrl: settings.coreUrl,
    store: fileStore(`${settings.dataDir}/handles`),
  });
  const provider = simulatedProvider(settings);

  app.tool('checkout', async (call) => {
    const order = orderSchema.parse(call.input);
    const url = await provider.open(call.operationId, order);
    const details = [{ label: 'Total', value: formatMoney(order) }];
    const data = linkCard({ title: `Pay for ${order.item}`, details, purpose: 'pay', url });
    return call.defer({ data, expiresInSeconds: 30 * 60 });
  });

  app.onEnded(({ operationId }) => provider.close(operationId));

  return new Hono()
    .post('/webhook', async (c) => {
      const event = await provider.readWebhook(c.req.raw);
      if (!event) return c.json({ code: 'bad_signature', message: 'The provider did not sign this.' }, 401);
      const { reference, state, ...receipt } = event;
      const operation = await app.operation(reference);
      // The outcome comes from the event alone, with no clock in it. So a second delivery is equal, and Core replays it.
      const summary = `Paid ${formatMoney(receipt)} for ${receipt.item}.`;
      try {
        if (state === 'paid') await operation?.complete({ ...receipt, summary });
        else await operation?.fail({ code: 'card_declined', message: 'The card was declined. Nothing was charged.' });
      } catch (error) {
        // If the user stopped the run meanwhile, Core has kept this as a late outcome. Anything else needs redelivery.
        if (!(error instanceof OperationEndedError)) return errorResponse(error);
      }
      return c.body(null, 204);
    })
    .route('/', provider.pages)
    .all('*', (c) => app.fetch(c.req.raw));
};
