import type { IncomingMessage } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { clientAddress } from '../../server/auth/client-address';
import { TooManyFailures } from '../../server/auth/errors';
import { Throttle } from '../../server/auth/throttle';
import { ADMIN_KEY, startWorld, type World } from '../support/world';
import { Browser, invite, join, PASSWORD } from './support';

let world: World;
beforeAll(async () => void (world = await startWorld({ FERMATA_PROXIES: '1' })));
afterAll(() => world.close());

const from = (address: string) => new Browser(world.url, world.url, { 'x-forwarded-for': address });

describe('rate limits', () => {
  it('slow down bad keys and links, and never good ones', async () => {
    const client = from('192.0.2.1');
    const bad = { authorization: 'Bearer wrong' };
    for (let n = 0; n < 30; n++) expect((await client.query(bad)).status).toBe(401);
    expect(await client.query(bad)).toMatchObject({
      status: 429,
      headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
    });
    expect((await client.auth('link', { token: 'wrong' })).code).toBe('rate_limited');
    expect((await from('192.0.2.2').query(bad)).status).toBe(401);
    expect((await client.query({ authorization: `Bearer ${ADMIN_KEY}` })).status).toBe(200);
    await client.auth('link', await invite(world));
    expect((await client.query()).status).toBe(200);
  });

  it('count parallel guesses, and lock out neither another client nor another account', async () => {
    const [{ email }, neighbour] = await Promise.all([join(world), join(world)]);
    const client = from('192.0.2.3');
    const guesses = await Promise.all(
      Array.from({ length: 14 }, () => client.auth('sign-in', { email, password: 'guess' })),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
    expect((await client.auth('sign-in', { email, password: PASSWORD })).code).toBe('rate_limited');
    expect((await from('192.0.2.4').auth('sign-in', { email, password: PASSWORD })).status).toBe(200);
    expect((await client.auth('sign-in', { email: neighbour.email, password: PASSWORD })).status).toBe(200);
  });

  it('stop guesses across accounts, and count neither successes nor outages', async () => {
    const throttle = new Throttle();
    const attempt = (n: number, result: () => Promise<unknown>) =>
      throttle.tryPassword('client', `${n}@example.com`, result);
    for (let n = 0; n < 50; n++) {
      await attempt(0, () => Promise.resolve('signed in'));
      await expect(attempt(0, () => Promise.reject(new Error('down')))).rejects.toThrow('down');
      await attempt(n, () => Promise.resolve(undefined));
    }
    await expect(attempt(50, () => Promise.resolve(undefined))).rejects.toThrow(TooManyFailures);
  });
});

describe('clientAddress', () => {
  it.each([
    [0, '192.0.2.1', '127.0.0.1'],
    [1, undefined, '127.0.0.1'],
    [1, 'nonsense', '127.0.0.1'],
    [1, '192.0.2.9, 192.0.2.1', '192.0.2.1'],
    [2, '192.0.2.9, 192.0.2.1,192.0.2.2', '192.0.2.1'],
    [2, '192.0.2.1', '127.0.0.1'],
    [1, '192.0.2.1:5123', '192.0.2.1'],
    [1, '2001:DB8:0:1:2:3:4:5', '2001:db8:0:1::/64'],
    [1, '[2001:db8:0:1::9]:5123', '2001:db8:0:1::/64'],
  ])('with %i proxies and X-Forwarded-For %j is %s', (proxies, forwarded, expected) => {
    const request = { headers: { 'x-forwarded-for': forwarded }, socket: { remoteAddress: '::ffff:127.0.0.1' } };
    expect(clientAddress(request as unknown as IncomingMessage, proxies)).toBe(expected);
  });
});
