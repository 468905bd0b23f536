import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import type { World } from '../support/world';

export const PASSWORD = 'correct horse battery';

type Headers = Record<string, string | undefined>;

export const tokenOf = (link: string) => new URLSearchParams(new URL(link).hash.slice(1)).get('token')!;

/** Sends what a page at `publicUrl` would, to the node at `nodeUrl`, and keeps its cookie. */
export class Browser {
  cookie: string | undefined;

  constructor(
    readonly publicUrl: string,
    readonly nodeUrl = publicUrl,
    readonly extraHeaders: Headers = {},
  ) {}

  #headers(overrides: Headers) {
    const { host, origin } = new URL(this.publicUrl);
    const all = { host, origin, cookie: this.cookie, ...this.extraHeaders, ...overrides };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  }

  // `fetch` would not let a test choose the Host.
  async send(method: string, path: string, body?: unknown, overrides: Headers = {}) {
    const headers = this.#headers({ 'content-type': 'application/json', ...overrides });
    const sent = request(this.nodeUrl + path, { method, headers });
    sent.end(typeof body === 'string' ? body : JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    this.cookie = response.headers['set-cookie']?.[0]?.split(';')[0] ?? this.cookie;
    const reply = (await json(response)) as { code?: string; result?: { data: Record<string, unknown> } };
    return { status: response.statusCode, headers: response.headers, code: reply.code, body: reply };
  }

  auth(route: string, body: unknown = {}, overrides?: Headers) {
    return this.send('POST', `/api/auth/${route}`, body, overrides);
  }

  query(overrides?: Headers) {
    return this.send('GET', '/api/trpc/session.me', undefined, { origin: undefined, ...overrides });
  }

  mutate(overrides?: Headers) {
    return this.send('POST', '/api/trpc/apiKeys.create', { name: 'from a page' }, overrides);
  }

  /** Undefined when signed out. */
  async me() {
    return (await this.query()).body.result?.data;
  }

  async socket(overrides: Headers = {}) {
    const socket = new WebSocket(`${this.nodeUrl.replace('http', 'ws')}/api/trpc`, {
      headers: this.#headers(overrides),
    });
    await once(socket, 'open');
    return socket;
  }
}

export async function invite(world: World, role: 'admin' | 'member' = 'member') {
  const email = `${randomUUID()}@example.com`;
  const { userId, inviteUrl } = await world.admin.users.create.mutate({ email, role });
  return { userId, email, token: tokenOf(inviteUrl) };
}

/** A new person who has accepted their invite and chosen `PASSWORD`. */
export async function join(world: World, role?: 'admin' | 'member', browser = new Browser(world.url)) {
  const person = await invite(world, role);
  await browser.auth('link', { token: person.token, password: PASSWORD });
  return { ...person, browser };
}
