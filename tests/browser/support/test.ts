import { randomUUID } from 'node:crypto';
import { test as base, expect, type BrowserContext } from '@playwright/test';
import { apiClient, type Api } from '../../platform/support/product';
import { startFermata, type Fermata } from './fermata';

export { expect };

export type Role = 'admin' | 'member';
export type Person = { userId: string; email: string; /** A tRPC client with their own key. */ api: Api };

type TestFixtures = {
  /** Signs a browser context in as a new person. */
  signIn: (context: BrowserContext, role?: Role) => Promise<Person>;
  /** Naming either of these signs `page` in as a new person with that role. */
  member: Person;
  admin: Person;
};

export const test = base.extend<TestFixtures, { fermata: Fermata }>({
  fermata: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const fermata = await startFermata();
      await provide(fermata);
      await fermata.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  baseURL: ({ fermata }, provide) => provide(fermata.url),

  signIn: ({ fermata: { url, admin } }, provide) =>
    provide(async (context, role = 'member') => {
      const email = `${role}-${randomUUID().slice(0, 8)}@example.com`;
      const { userId, inviteUrl } = await admin.users.create.mutate({ email, role });
      const token = new URLSearchParams(new URL(inviteUrl).hash.slice(1)).get('token');
      const reply = await context.request.post(`${url}/api/auth/link`, { data: { token }, headers: { origin: url } });
      await expect(reply).toBeOK();
      const { key } = await admin.apiKeys.create.mutate({ name: 'browser test', userId });
      return { userId, email, api: apiClient(url, key) };
    }),

  member: async ({ context, signIn }, provide) => provide(await signIn(context, 'member')),
  admin: async ({ context, signIn }, provide) => provide(await signIn(context, 'admin')),
});
