import { createHash } from 'node:crypto';
import { createApp, deviceCodeCard } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { type Example, KEEP_MS } from '../common/example';
import { readForm } from '../common/form';
import { donePage, errorPage, type Html, page } from '../common/page';

const pairingSchema = z.object({ device: z.string() });

// No vowels and no digits: a code spells no word, and has no 0 to mistake for an O.
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';

/** The operation's id is random, so its code is too. Deriving one from the other saves an index. */
function codeOf(operationId: string): string {
  const bytes = createHash('sha256').update(operationId).digest().subarray(0, 8);
  return Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join('');
}

const codePage = (code = '', problem?: string): Html =>
  page(
    'Pair a device',
    html`<form method="post">
      ${problem && html`<p role="alert">${problem}</p>`}
      <label>Code <input name="code" value="${code}" required autocomplete="off" autocapitalize="characters" /></label>
      <button>Pair</button>
    </form>`,
  );

/** The user carries a short code to another screen, and entering it there settles the operation. */
export const pairing: Example = ({ coreUrl, publicUrl, dataDir }) => {
  const app = createApp({ appId: 'pairing', coreUrl, store: fileStore(`${dataDir}/handles`) });
  const codes = fileStore<{ operationId: string; device: string }>(`${dataDir}/codes`);

  app.tool('pair-device', async (call) => {
    const { device } = pairingSchema.parse(call.input);
    const letters = codeOf(call.operationId);
    await codes.set(letters, { operationId: call.operationId, device }, KEEP_MS);
    const code = `${letters.slice(0, 4)}-${letters.slice(4)}`;
    const verificationUrl = `${publicUrl}/activate`;
    const verificationUrlComplete = `${verificationUrl}?code=${code}`;
    const data = deviceCodeCard({ title: `Pair ${device}`, code, verificationUrl, verificationUrlComplete });
    return call.defer({ data, expiresInSeconds: 15 * 60 });
  });

  app.onEnded(({ operationId }) => codes.delete(codeOf(operationId)));

  return new Hono()
    .get('/activate', (c) => c.html(codePage(c.req.query('code'))))
    .post('/activate', async (c) => {
      const typed = (await readForm(c)).get('code') ?? '';
      // People type it in lower case, in full-width letters, and with or without the hyphen.
      const waiting = await codes.get(
        typed
          .normalize('NFKC')
          .toUpperCase()
          .replace(/[^A-Z]/g, ''),
      );
      const operation = waiting && (await app.operation(waiting.operationId));
      if (!waiting || !operation) return c.html(codePage(typed, 'That code is wrong, or no longer in use.'), 400);
      await operation.complete({ device: waiting.device, paired: true, summary: `${waiting.device} is paired.` });
      return c.html(donePage(`${waiting.device} is paired`));
    })
    .onError(errorPage)
    .all('*', (c) => app.fetch(c.req.raw));
};
