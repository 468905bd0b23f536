import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ADMIN_KEY, startWorld, type World } from '../support/world';
import { Browser, invite, join, PASSWORD } from './support';

let world: World;
beforeAll(async () => void (world = await startWorld()));
afterAll(() => world.close());

describe('a password', () => {
  it('signs in, and a wrong one says nothing about the account', async () => {
    const [{ userId, email }, invited] = await Promise.all([join(world), invite(world)]);
    const browser = new Browser(world.url);
    for (const address of [email, invited.email, 'nobody@example.com']) {
      const reply = await browser.auth('sign-in', { email: address, password: 'not the password' });
      expect(reply).toMatchObject({ status: 401, code: 'wrong_password' });
    }
    expect(browser.cookie).toBeUndefined();
    expect((await browser.auth('sign-in', { email: ` ${email.toUpperCase()} `, password: PASSWORD })).body).toEqual({});
    expect(await browser.me()).toMatchObject({ userId });
  });

  it('matches however its accents were composed', async () => {
    const { email, token } = await invite(world);
    const browser = new Browser(world.url);
    await browser.auth('link', { token, password: 'mật khẩu của tôi'.normalize('NFC') });
    expect((await browser.auth('sign-in', { email, password: 'mật khẩu của tôi'.normalize('NFD') })).status).toBe(200);
  });

  it('is needed to change the email or the password', async () => {
    const [{ email, browser }, other] = await Promise.all([join(world), invite(world)]);
    for (const change of [
      { email: 'moved@example.com' },
      { email, password: 'another one', currentPassword: 'wrong' },
    ]) {
      expect((await browser.auth('account', change)).code).toBe('wrong_current_password');
    }
    expect((await browser.auth('account', { email: other.email, currentPassword: PASSWORD })).code).toBe('email_taken');
    await browser.auth('account', { email: 'moved@example.com', currentPassword: PASSWORD });
    expect((await browser.auth('sign-in', { email, password: PASSWORD })).code).toBe('wrong_password');
    expect((await browser.auth('sign-in', { email: 'moved@example.com', password: PASSWORD })).status).toBe(200);
  });

  it('leaves no session behind from sign-ins that race with its change', async () => {
    const { userId, email, browser } = await join(world);
    let changed = false;
    async function keepSigningIn() {
      while (!changed) await new Browser(world.url).auth('sign-in', { email, password: PASSWORD });
    }
    const racing = Promise.all([keepSigningIn(), keepSigningIn(), keepSigningIn()]);
    await browser.auth('account', { email, password: 'another one', currentPassword: PASSWORD });
    changed = true;
    await racing;
    expect(await browser.me()).toMatchObject({ userId });
    expect(await world.services.db.prisma.session.count({ where: { userId } })).toBe(1);
  });
});

describe('the cookie', () => {
  it('counts only with the configured Host and, to change anything, the exact Origin', async () => {
    const { browser } = await join(world);
    const { port } = new URL(world.url);
    expect((await browser.mutate()).status).toBe(200);
    (await browser.socket()).close();
    const strangers = ['http://127.0.0.1:1', `http://localhost:${port}`, `https://127.0.0.1:${port}`, 'null'];
    for (const origin of [undefined, ...strangers]) {
      expect((await browser.mutate({ origin })).status).toBe(401);
      await expect(browser.socket({ origin })).rejects.toThrow('401');
      expect((await browser.auth('sign-out', {}, { origin })).code).toBe('wrong_origin');
    }
    for (const origin of strangers) expect((await browser.query({ origin })).status).toBe(401);
    for (const host of [`localhost:${port}`, '127.0.0.1', `fermata.example:${port}`]) {
      expect((await browser.query({ host })).status).toBe(401);
      expect((await browser.query({ host, authorization: `Bearer ${ADMIN_KEY}` })).status).toBe(200);
    }
  });

  it("is found among others and beside a proxy's Basic header, but does not rescue a bad key", async () => {
    const { browser } = await join(world);
    expect((await browser.query({ cookie: `a=%; b="{,}"; ${browser.cookie}; c` })).status).toBe(200);
    expect((await browser.query({ authorization: 'Basic YTpi' })).status).toBe(200);
    expect((await browser.query({ authorization: 'Bearer wrong' })).status).toBe(401);
  });

  it('cannot be made from what the database holds', async () => {
    const [{ browser }, { userId }] = await Promise.all([join(world), join(world)]);
    const { token } = await world.services.db.prisma.session.findFirstOrThrow({ where: { userId } });
    for (const cookie of [browser.cookie!.replace(/=.*/, `=${token}`), browser.cookie!.replace(/=\w+/, `=${token}`)]) {
      expect((await browser.query({ cookie })).status).toBe(401);
    }
  });

  it('is named for its port, and is Secure behind https', async () => {
    const publicUrl = 'https://fermata.example';
    const behindProxy = new Browser(publicUrl, (await world.addNode({ FERMATA_URL: publicUrl })).url);
    const cookiesOf = async (browser: Browser) =>
      (await browser.auth('link', await invite(world))).headers['set-cookie'];
    const attributes = '=[^;]+; Max-Age=2592000;';
    expect(await cookiesOf(new Browser(world.url))).toEqual([
      expect.stringMatching(
        `^fermata-session-${new URL(world.url).port}${attributes} Path=/api; HttpOnly; SameSite=Lax$`,
      ),
    ]);
    expect(await cookiesOf(behindProxy)).toEqual([
      expect.stringMatching(`^__Host-fermata-session${attributes} Path=/; HttpOnly; Secure; SameSite=Lax$`),
    ]);
    expect((await behindProxy.mutate({ host: 'Fermata.example:443' })).status).toBe(200);
  });

  it('is of no use after signing out', async () => {
    const { browser } = await join(world);
    const { cookie } = browser;
    expect((await browser.auth('sign-out')).headers['set-cookie']?.[0]).toContain('Max-Age=0');
    expect((await browser.query({ cookie })).status).toBe(401);
    for (const headers of [{ cookie }, { authorization: `Bearer ${ADMIN_KEY}` }]) {
      expect((await browser.auth('account', { email: 'x@example.com' }, headers)).code).toBe('signed_out');
    }
  });
});

describe('/api/auth', () => {
  it.each(['sign-up/email', 'sign-in/email', 'update-user', 'open-session'])('has no %s', async (route) => {
    const body = { email: 'new@example.com', password: PASSWORD, name: 'New' };
    expect((await new Browser(world.url).auth(route, body)).status).toBe(404);
  });

  it.each([
    ['{', 400],
    ['null', 400],
    ['{"email":"a\\u0000@example.com","password":"x","token":1}', 400],
    [' '.repeat(5000), 413],
  ])('refuses malformed body %#', async (body, status) => {
    for (const route of ['sign-in', 'link', 'link/check']) {
      expect(await new Browser(world.url).auth(route, body)).toMatchObject({
        status,
        body: { message: expect.any(String) },
      });
    }
  });
});
