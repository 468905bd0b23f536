import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { shareReads } from '../../server/auth/share-reads';
import { subscribe } from '../support/clients';
import { until } from '../support/until';
import { startWorld, type World } from '../support/world';
import { Browser, join, PASSWORD } from './support';

let world: World;
let otherUrl: string;
beforeAll(async () => {
  world = await startWorld();
  otherUrl = (await world.addNode({ FERMATA_URL: world.url })).url;
});
afterAll(() => world.close());

async function openStream(key: string) {
  const stream = subscribe(otherUrl, key, 'composer.waitingOnYou');
  await until('the stream to open', () => stream.values.length);
  return stream;
}

async function openSocket({ cookie }: Browser) {
  const socket = await new Browser(world.url, otherUrl).socket({ cookie });
  return { socket, closed: once(socket, 'close').then(([code]) => code as number) };
}

describe('on another node', () => {
  type Holder = Awaited<ReturnType<World['member']>>;

  it.each([
    ['revoking a key', ({ keyId }: Holder) => world.admin.apiKeys.revoke.mutate({ id: keyId })],
    ['disabling', ({ userId }: Holder) => world.admin.users.disable.mutate({ userId })],
    ['demoting', ({ userId }: Holder) => world.admin.users.setRole.mutate({ userId, role: 'member' })],
  ])("%s ends that stream, and nobody else's", async (_, end) => {
    const [holder, bystander] = await Promise.all([world.member('admin'), world.member()]);
    const [stream, spared] = await Promise.all([openStream(holder.key), openStream(bystander.key)]);
    await end(holder);
    await until('the stream to end', () => stream.ended);
    await bystander.api.session.me.query();
    expect(spared.ended).toBe(false);
    spared.close();
  });

  it('signing out closes the socket', async () => {
    const { browser } = await join(world);
    const { closed } = await openSocket(browser);
    await browser.auth('sign-out');
    expect(await closed).toBe(4401);
  });

  it("a password change closes the other sessions' sockets only", async () => {
    const { email, browser } = await join(world);
    const elsewhere = new Browser(world.url);
    await elsewhere.auth('sign-in', { email, password: PASSWORD });
    const [own, other] = await Promise.all([openSocket(browser), openSocket(elsewhere)]);
    await browser.auth('account', { email, password: 'another one', currentPassword: PASSWORD });
    expect(await other.closed).toBe(4401);
    own.socket.close(1000);
    expect(await own.closed).toBe(1000);
  });
});

describe('with no hint', () => {
  it('an expired session closes its socket', async () => {
    const { userId, browser } = await join(world);
    const { closed } = await openSocket(browser);
    const expiresAt = new Date(Date.now() + 500);
    await world.services.db.prisma.session.updateMany({ where: { userId }, data: { expiresAt } });
    expect(await closed).toBe(4401);
    expect(await browser.me()).toBeUndefined();
  });

  it('thousands of streams that opened just after a revocation end with one statement', async () => {
    const { userId, keyId } = await world.member();
    await world.admin.apiKeys.revoke.mutate({ id: keyId });
    const statements = vi.spyOn(world.services.db.pool, 'query');
    const onRevoked = vi.fn();
    const viewer = { userId, email: '', role: 'member', credentialId: keyId } as const;
    for (let n = 0; n < 5000; n++) world.services.auth.watchAccess(viewer, onRevoked);
    await expect.poll(() => onRevoked.mock.calls.length).toBe(5000);
    expect(statements.mock.calls.filter((call) => JSON.stringify(call).includes(keyId))).toHaveLength(1);
    statements.mockRestore();
  });
});

describe('shareReads', () => {
  it('never answers with a read that began before the question, and outlives a failure', async () => {
    let reads = 0;
    const read = shareReads(() => (++reads === 3 ? Promise.reject(new Error('down')) : Promise.resolve(reads)));
    expect(await Promise.all([read('key'), read('key'), read('key')])).toEqual([1, 2, 2]);
    await expect(read('key')).rejects.toThrow('down');
    expect(await read('key')).toBe(4);
  });
});
