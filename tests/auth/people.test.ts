import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { operatorKey } from '../../server/auth/operator-key';
import { apiClient } from '../support/clients';
import { apiError, startWorld, type World } from '../support/world';
import { Browser, invite, join, PASSWORD } from './support';

let world: World;
beforeAll(async () => void (world = await startWorld()));
afterAll(() => world.close());

describe('people', () => {
  it('are managed by admins alone', async () => {
    const { userId, api } = await world.member();
    const attempts = await Promise.allSettled([
      api.users.list.query(),
      api.users.create.mutate({ email: 'friend@example.com', role: 'admin' }),
      api.users.signInLink.mutate({}),
      api.users.setRole.mutate({ userId, role: 'admin' }),
      api.users.disable.mutate({ userId }),
      api.users.enable.mutate({ userId }),
    ]);
    for (const attempt of attempts) expect(attempt).toMatchObject({ reason: apiError('FORBIDDEN') });
  });

  it('have one account per address, however it is typed', async () => {
    const emails = ['Once@Example.com', ' once@example.com\r\n', 'ONCE@EXAMPLE.COM'];
    const made = await Promise.allSettled(
      emails.map((email) => world.admin.users.create.mutate({ email, role: 'member' })),
    );
    const refused = made.filter(({ status }) => status === 'rejected');
    expect(refused).toMatchObject([{ reason: apiError('CONFLICT') }, { reason: apiError('CONFLICT') }]);
    expect(await world.admin.users.signInLink.mutate({ email: emails[0] })).toMatchObject({
      email: 'once@example.com',
    });
  });

  it.each(['', 'nobody', 'a\0@example.com', `${'a'.repeat(250)}@example.com`])(
    'cannot have the address %j',
    async (email) => {
      await expect(world.admin.users.create.mutate({ email, role: 'member' })).rejects.toThrow(/^email: must/);
    },
  );

  it('who do not exist are NOT_FOUND', async () => {
    const { users, apiKeys } = world.admin;
    const userId = randomUUID();
    const attempts = await Promise.allSettled([
      users.disable.mutate({ userId }),
      users.enable.mutate({ userId }),
      users.setRole.mutate({ userId, role: 'admin' }),
      users.signInLink.mutate({ email: 'nobody@example.com' }),
      apiKeys.create.mutate({ name: 'x', userId }),
    ]);
    for (const attempt of attempts) expect(attempt).toMatchObject({ reason: apiError('NOT_FOUND') });
  });

  it('are listed in pages, and searched by literal text', async () => {
    for (const name of ['a_1', 'a_2', 'a_3', 'ab4']) {
      await world.admin.users.create.mutate({ email: `list.${name}@example.com`, role: 'member' });
    }
    const first = await world.admin.users.list.query({ search: 'LIST.A_', limit: 2 });
    const second = await world.admin.users.list.query({ search: 'LIST.A_', limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items]).toMatchObject(
      [1, 2, 3].map((n) => ({ email: `list.a_${n}@example.com`, status: 'invited' })),
    );
    expect(second.nextCursor).toBeNull();
    for (const search of ['%', '\\']) expect((await world.admin.users.list.query({ search })).items).toEqual([]);
  });
});

describe('a disabled person', () => {
  it('has no way in, and gets back only their keys and password when enabled', async () => {
    const { userId, email, browser } = await join(world);
    const api = apiClient(world.url, (await world.admin.apiKeys.create.mutate({ name: 'x', userId })).key);
    expect(await world.admin.users.disable.mutate({ userId })).toMatchObject({ status: 'disabled' });

    expect(await browser.me()).toBeUndefined();
    await expect(api.session.me.query()).rejects.toMatchObject(apiError('UNAUTHORIZED'));
    const refusal = await browser.auth('sign-in', { email, password: PASSWORD });
    expect([refusal.code, refusal.headers['set-cookie']]).toEqual(['account_disabled', undefined]);
    await expect(world.admin.users.signInLink.mutate({ email })).rejects.toThrow('is disabled');

    expect(await world.admin.users.enable.mutate({ userId })).toMatchObject({ status: 'active' });
    expect(await browser.me()).toBeUndefined();
    expect(await api.session.me.query()).toMatchObject({ userId });
    await browser.auth('sign-in', { email, password: PASSWORD });
    expect(await browser.me()).toMatchObject({ userId });
  });

  it('loses their invite', async () => {
    const { userId, token } = await invite(world);
    await world.admin.users.disable.mutate({ userId });
    await world.admin.users.enable.mutate({ userId });
    expect((await new Browser(world.url).auth('link', { token })).code).toBe('link_unknown');
  });
});

describe('the last admin', () => {
  it('remains when all admins are removed at once, and is whom the operator acts as', async ({ onTestFinished }) => {
    const own = await startWorld({ FERMATA_ADMIN_KEY: '' });
    onTestFinished(() => own.close());
    const { users, session } = apiClient(own.url, operatorKey(own.settings.FERMATA_SECRET));
    for (const n of [1, 2, 3]) await users.create.mutate({ email: `admin${n}@example.com`, role: 'admin' });

    const removals = (await users.list.query()).items.map(({ userId }, index) =>
      index % 2 ? users.disable.mutate({ userId }) : users.setRole.mutate({ userId, role: 'member' }),
    );
    const refused = (await Promise.allSettled(removals)).filter(({ status }) => status === 'rejected');
    expect(refused).toMatchObject([{ reason: { message: expect.stringContaining('is the last admin') } }]);
    const left = (await users.list.query()).items.filter(
      ({ role, status }) => role === 'admin' && status !== 'disabled',
    );
    expect(left).toMatchObject([{ userId: (await session.me.query()).userId }]);
  });
});
