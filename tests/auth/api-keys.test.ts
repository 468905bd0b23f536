import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { operatorKey } from '../../server/auth/operator-key';
import { appRouter } from '../../server/trpc/router';
import { apiClient, subscribe } from '../support/clients';
import { createDatabase, query } from '../support/database';
import { startLocalNode } from '../support/nodes';
import { until } from '../support/until';
import { ADMIN_KEY, apiError, startWorld, type World } from '../support/world';

let world: World;
beforeAll(async () => void (world = await startWorld()));
afterAll(() => world.close());

const me = (key?: string, url = world.url) => apiClient(url, key).session.me.query();

describe('without credentials', () => {
  it.each(Object.entries(appRouter._def.procedures))('%s is refused', async (path, procedure) => {
    const { type } = (procedure as unknown as { _def: { type: string } })._def;
    const init =
      type === 'mutation' ? { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' } : {};
    const response = await fetch(`${world.url}/api/trpc/${path}`, init);
    expect(await response.text()).toContain('"code":"UNAUTHORIZED"');
  });
});

describe('an API key', () => {
  it('acts as its owner, and is neither stored, listed nor logged', async () => {
    const { userId, key, keyId, api } = await world.member();
    expect(await me(key)).toMatchObject({ userId, role: 'member', model: { isDemo: false } });
    expect(await api.apiKeys.list.query()).toEqual([
      { id: keyId, name: 'test', prefix: key.slice(0, 10), fromSetting: false, createdAt: expect.any(String) },
    ]);
    const kept = JSON.stringify([await query(world.settings.DATABASE_URL, 'TABLE api_keys'), world.node.logs]);
    expect(kept).toContain(keyId);
    expect(kept).not.toContain(key.slice(10));
    expect(kept).not.toContain(ADMIN_KEY.slice(0, 10));
  });

  it('is refused from the moment that it is revoked, even while it is busy', async () => {
    const { key, keyId, api } = await world.member();
    const busy = Promise.allSettled(Array.from({ length: 20 }, () => me(key)));
    await api.apiKeys.revoke.mutate({ id: keyId });
    await expect(me(key)).rejects.toMatchObject(apiError('UNAUTHORIZED'));
    await busy;
  });

  it("is out of another member's reach, but not of an admin's", async () => {
    const [owner, { api }] = await Promise.all([world.member(), world.member()]);
    const { userId, keyId: id } = owner;
    await expect(api.apiKeys.create.mutate({ name: 'x', userId })).rejects.toMatchObject(apiError('FORBIDDEN'));
    await expect(api.apiKeys.list.query({ userId })).rejects.toMatchObject(apiError('FORBIDDEN'));
    await expect(api.apiKeys.revoke.mutate({ id })).rejects.toMatchObject(apiError('NOT_FOUND'));
    await world.admin.apiKeys.revoke.mutate({ id });
    expect(await world.admin.apiKeys.list.query({ userId })).toEqual([]);
  });

  it.each(['', '  ', 'x'.repeat(101), 'a\0b'])('cannot be named %j', async (name) => {
    await expect(world.admin.apiKeys.create.mutate({ name })).rejects.toMatchObject(apiError('BAD_REQUEST'));
  });

  it('is one of at most 1,000', async () => {
    const { userId, api } = await world.member();
    const data = Array.from({ length: 998 }, (_, n) => ({ id: `key-${n}`, hash: `hash-${n}`, name: 'many', userId }));
    await world.services.db.prisma.apiKey.createMany({ data });
    await api.apiKeys.create.mutate({ name: 'the last' });
    await expect(api.apiKeys.create.mutate({ name: 'one more' })).rejects.toThrow('1000 keys');
  });
});

describe('the operator key', () => {
  it('acts as the first admin, for this secret only', async () => {
    expect(await me(operatorKey(world.settings.FERMATA_SECRET))).toEqual(await me(ADMIN_KEY));
    await expect(me(operatorKey('another secret'))).rejects.toMatchObject(apiError('UNAUTHORIZED'));
  });
});

describe('FERMATA_ADMIN_KEY', () => {
  it('cannot be revoked, nor its admin removed, while it is set', async () => {
    await world.member('admin');
    const { userId } = await me(ADMIN_KEY);
    const { id } = (await world.admin.apiKeys.list.query()).find(({ fromSetting }) => fromSetting)!;
    await expect(world.admin.apiKeys.revoke.mutate({ id })).rejects.toThrow('FERMATA_ADMIN_KEY');
    await expect(world.admin.users.disable.mutate({ userId })).rejects.toThrow('FERMATA_ADMIN_KEY');
    await expect(world.admin.users.setRole.mutate({ userId, role: 'member' })).rejects.toThrow('FERMATA_ADMIN_KEY');
  });

  it('keeps one user through nodes that start at once, a change, and being unset', async ({ onTestFinished }) => {
    const settings = { ...world.settings, DATABASE_URL: await createDatabase() };
    async function start(FERMATA_ADMIN_KEY: string) {
      const node = await startLocalNode({ ...settings, FERMATA_ADMIN_KEY });
      onTestFinished(node.close);
      return node;
    }
    const [{ url }] = await Promise.all([start(ADMIN_KEY), start(ADMIN_KEY), start(ADMIN_KEY)]);
    const { userId } = await me(ADMIN_KEY, url);
    expect((await apiClient(url, ADMIN_KEY).users.list.query()).items).toMatchObject([{ userId }]);
    const stream = subscribe(url, ADMIN_KEY, 'composer.waitingOnYou');
    await until('the stream to open', () => stream.values.length);

    const changed = `${ADMIN_KEY}-changed`;
    await start(changed);
    await expect(me(ADMIN_KEY, url)).rejects.toMatchObject(apiError('UNAUTHORIZED'));
    expect(await me(changed, url)).toMatchObject({ userId, role: 'admin' });
    await until('the stream to end', () => stream.ended);

    await start('');
    await expect(me(changed, url)).rejects.toMatchObject(apiError('UNAUTHORIZED'));
    await start(ADMIN_KEY);
    expect(await me(ADMIN_KEY, url)).toMatchObject({ userId });
  });
});
