import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { query } from '../support/database';
import { startWorld, type World } from '../support/world';
import { Browser, invite, join, PASSWORD, tokenOf } from './support';

let world: World;
beforeAll(async () => void (world = await startWorld()));
afterAll(() => world.close());

const use = (token: string, password?: string) => new Browser(world.url).auth('link', { token, password });
const daysUntil = (time: string) => Math.round((Date.parse(time) - Date.now()) / 86_400_000);

describe('the start-up link', () => {
  it('is offered until an admin has a password, and signs in the first admin once', async () => {
    const { auth } = world.services;
    const [first, second] = [(await auth.firstAdminLink())!, (await auth.firstAdminLink())!];
    expect(first).toMatch(new RegExp(`^${world.url}/sign-in#token=[\\w-]{43}$`));
    const browser = new Browser(world.url);
    expect((await browser.auth('link/check', { token: tokenOf(first) })).body).toEqual({ isNew: true });
    await browser.auth('link', { token: tokenOf(first) });
    const { userId } = await world.admin.session.me.query();
    expect(await browser.me()).toMatchObject({ userId, role: 'admin', hasEmail: false, hasPassword: false });
    expect((await use(tokenOf(first))).code).toBe('link_used');
    expect((await use(tokenOf(second))).code).toBe('link_unknown');

    const third = (await auth.firstAdminLink())!;
    await browser.auth('account', { email: 'owner@example.com', password: PASSWORD });
    expect(await browser.me()).toMatchObject({ email: 'owner@example.com', hasEmail: true, hasPassword: true });
    expect(await auth.firstAdminLink()).toBeUndefined();
    expect((await use(tokenOf(third))).code).toBe('link_unknown');
    expect(await world.admin.users.signInLink.mutate()).toMatchObject({ userId, email: 'owner@example.com' });
  });
});

describe('a link', () => {
  it('survives being looked at and a refused password, and is neither stored nor logged', async () => {
    const { userId, email, token } = await invite(world);
    const browser = new Browser(world.url);
    expect((await browser.auth('link/check', { token })).body).toEqual({ email, isNew: true });
    expect((await browser.send('GET', '/api/auth/link')).status).toBe(404);
    expect((await use(token, 'short')).code).toBe('invalid_request');
    expect((await browser.auth('link', { token }, { origin: 'http://127.0.0.1:1' })).code).toBe('wrong_origin');
    await browser.auth('link', { token });
    expect(await browser.me()).toMatchObject({ userId, hasPassword: false });
    const kept = JSON.stringify([await query(world.settings.DATABASE_URL, 'TABLE sign_in_links'), world.node.logs]);
    expect(kept).toContain(userId);
    expect(kept).not.toContain(token);
  });

  it('gives one session and one password when it is raced on two nodes', async () => {
    const other = await world.addNode({ FERMATA_URL: world.url });
    const { userId, email, token } = await invite(world);
    const browsers = Array.from({ length: 8 }, (_, n) => new Browser(world.url, n % 2 ? world.url : other.url));
    const replies = await Promise.all(
      browsers.map((each, n) => each.auth('link', { token, password: `password ${n}` })),
    );
    expect(replies.map(({ code }) => code).sort()).toEqual([...Array(7).fill('link_used'), undefined]);
    expect(browsers.filter(({ cookie }) => cookie)).toHaveLength(1);
    expect(await world.services.db.prisma.session.count({ where: { userId } })).toBe(1);
    const password = `password ${replies.findIndex(({ status }) => status === 200)}`;
    expect((await new Browser(world.url).auth('sign-in', { email, password })).status).toBe(200);
  });

  it('expires: an invite after a week, any other after a day', async () => {
    const { userId, email } = await invite(world);
    const { url, expiresAt } = await world.admin.users.signInLink.mutate({ email });
    expect(daysUntil(expiresAt)).toBe(7);
    await world.services.db.prisma.signInLink.updateMany({ where: { userId }, data: { expiresAt: new Date() } });
    expect(await use(tokenOf(url))).toMatchObject({ status: 410, code: 'link_expired' });
    const joined = await join(world);
    expect(daysUntil((await world.admin.users.signInLink.mutate({ email: joined.email })).expiresAt)).toBe(1);
  });

  it('is replaced by a newer one', async () => {
    const { email, token } = await invite(world);
    const { url } = await world.admin.users.signInLink.mutate({ email });
    expect((await use(token)).code).toBe('link_unknown');
    expect((await use(tokenOf(url))).status).toBe(200);
  });

  it('recovers a lost password, and ends what the old one gave', async () => {
    const { email, browser } = await join(world);
    const { url } = await world.admin.users.signInLink.mutate({ email });
    await use(tokenOf(url), 'a new password');
    expect(await browser.me()).toBeUndefined();
    expect((await browser.auth('sign-in', { email, password: PASSWORD })).code).toBe('wrong_password');
    expect((await browser.auth('sign-in', { email, password: 'a new password' })).status).toBe(200);
  });
});
