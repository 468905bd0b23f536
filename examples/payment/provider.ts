import { createHmac, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { fileStore } from 'fermata-sdk/file-store';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { type ExampleSettings, KEEP_MS } from '../common/example';
import { readForm } from '../common/form';
import { formatMoney, moneySchema } from '../common/money';
import { donePage, endedPage, errorPage, page } from '../common/page';

export const orderSchema = moneySchema.extend({ item: z.string() });

const paymentSchema = orderSchema.extend({
  reference: z.string(),
  paymentId: z.string(),
  state: z.enum(['open', 'paid', 'declined']),
});

type Payment = z.infer<typeof paymentSchema>;

const OUTCOMES = { paid: 'Payment received', declined: 'Card declined' };

export type Provider = {
  /** Opens a checkout, and gives its URL. The webhook carries `reference` back. */
  open(reference: string, order: z.infer<typeof orderSchema>): Promise<string>;
  close(reference: string): Promise<void>;
  /** The payment in a webhook, if the provider signed it. */
  readWebhook(request: Request): Promise<Payment | undefined>;
  pages: Hono;
};

/** Stands in for a payment provider. Real ones deliver a webhook at least once; this one always delivers it twice. */
export function simulatedProvider({ publicUrl, dataDir }: ExampleSettings): Provider {
  const payments = fileStore<Payment>(`${dataDir}/provider`);
  const secret = randomBytes(32);
  const sign = (body: string): string => createHmac('sha256', secret).update(body).digest('hex');

  async function deliver(payment: Payment): Promise<void> {
    const body = JSON.stringify(payment);
    const reply = await fetch(`${publicUrl}/webhook`, { method: 'POST', headers: { signature: sign(body) }, body });
    if (!reply.ok) throw new Error(`The webhook was answered with ${reply.status}.`);
  }

  const pages = new Hono();
  pages
    .get('/checkout/:reference', async (c) => {
      const payment = await payments.get(c.req.param('reference'));
      if (!payment) return endedPage(c);
      if (payment.state !== 'open') {
        return c.html(
          page(OUTCOMES[payment.state], html`<form method="post"><button>Send the webhook again</button></form>`),
        );
      }
      const form = html`<p>${payment.item}</p>
        <form method="post">
          <button name="answer" value="pay">Pay ${formatMoney(payment)}</button>
          <button name="answer" value="decline">Simulate a declined card</button>
        </form>`;
      return c.html(page('Checkout', form));
    })
    .post('/checkout/:reference', async (c) => {
      const answer = (await readForm(c)).get('answer');
      const payment = await payments.get(c.req.param('reference'));
      if (!payment) return endedPage(c);
      // Submitting again charges nothing more: it only delivers the webhook again.
      if (payment.state === 'open') {
        payment.state = answer === 'pay' ? 'paid' : 'declined';
        await payments.set(payment.reference, payment, KEEP_MS);
      }
      await Promise.all([deliver(payment), deliver(payment)]);
      return c.html(donePage(OUTCOMES[payment.state]));
    })
    .onError(errorPage);

  return {
    pages,
    async open(reference, order) {
      await payments.set(reference, { ...order, reference, paymentId: `pay_${randomUUID()}`, state: 'open' }, KEEP_MS);
      return `${publicUrl}/checkout/${reference}`;
    },
    async close(reference) {
      if ((await payments.get(reference))?.state === 'open') await payments.delete(reference);
    },
    async readWebhook(request) {
      const body = await request.text();
      const expected = Buffer.from(sign(body));
      const given = Buffer.from(request.headers.get('signature') ?? '');
      if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
      return paymentSchema.parse(JSON.parse(body));
    },
  };
}
