import { randomUUID } from 'node:crypto';
import { createApp, linkCard } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { type Example, KEEP_MS } from '../common/example';
import { readForm } from '../common/form';
import { donePage, endedPage, errorPage, type Html, page } from '../common/page';

const signInSchema = z.object({ service: z.string() });

// It stands in for an identity provider. A real one checks who is signing in: the link alone proves nothing.
const signInPage = (service: string, problem?: string): Html =>
  page(
    `Sign in to ${service}`,
    html`<form method="post">
      ${problem && html`<p role="alert">${problem}</p>`}
      <label>Account name <input name="account" value="demo" required maxlength="100" autocomplete="off" /></label>
      <button name="answer" value="allow">Sign in</button>
      <button name="answer" value="deny" formnovalidate>Deny access</button>
    </form>`,
  );

/** The user leaves for another page, and that page's callback settles the operation. */
export const login: Example = ({ coreUrl, publicUrl, dataDir }) => {
  const app = createApp({ appId: 'login', coreUrl, store: fileStore(`${dataDir}/handles`) });
  const signIns = fileStore<z.infer<typeof signInSchema>>(`${dataDir}/sign-ins`);
  const accessTokens = fileStore<string>(`${dataDir}/access-tokens`);

  app.tool('connect-account', async (call) => {
    const { service } = signInSchema.parse(call.input);
    await signIns.set(call.operationId, { service }, KEEP_MS);
    const url = `${publicUrl}/sign-in/${call.operationId}`;
    const data = linkCard({ title: `Connect your ${service} account`, purpose: 'sign-in', url });
    return call.defer({ data, expiresInSeconds: 30 * 60 });
  });

  app.onEnded(({ operationId }) => signIns.delete(operationId));

  return new Hono()
    .get('/sign-in/:id', async (c) => {
      const signIn = await signIns.get(c.req.param('id'));
      return signIn ? c.html(signInPage(signIn.service)) : endedPage(c);
    })
    .post('/sign-in/:id', async (c) => {
      const signIn = await signIns.get(c.req.param('id'));
      const operation = await app.operation(c.req.param('id'));
      if (!signIn || !operation) return endedPage(c);
      const { service } = signIn;
      const form = await readForm(c);
      if (form.get('answer') === 'deny') {
        await operation.fail({ code: 'access_denied', message: `The user denied access to ${service}.` });
        return c.html(donePage('Access denied'));
      }
      const account = form.get('account')?.trim();
      if (!account) return c.html(signInPage(service, 'Enter an account name.'), 400);
      // The access token stays here, stored before the run goes on to use it. The user and the model read the result.
      await accessTokens.set(JSON.stringify([operation.handle.userId, service, account]), randomUUID(), KEEP_MS);
      await operation.complete({ service, account, summary: `${service} is connected as ${account}.` });
      return c.html(donePage('Signed in'));
    })
    .onError(errorPage)
    .all('*', (c) => app.fetch(c.req.raw));
};
