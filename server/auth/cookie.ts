import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parseCookies } from 'better-auth/cookies/utils';
import { deriveKey } from '../tokens/tokens';

// How better-auth signs a cookie: the token, a dot, and its HMAC-SHA-256 in base64.
const SIGNED_TOKEN = /^(\w+)\.([\w+/]{43}=)$/;

/** The session cookie. better-auth sets it; reading it here keeps that library off the path of every request. */
export class SessionCookie {
  readonly name: string;
  readonly secure: boolean;
  readonly path: string;
  readonly signingKey: string;
  readonly #url: URL;

  constructor(url: string, secret: string) {
    this.#url = new URL(url);
    this.secure = this.#url.protocol === 'https:';
    // All ports of a host share its cookies, so two Fermatas need two names.
    this.name = `${this.secure ? '__Host-' : ''}fermata-session${this.#url.port && `-${this.#url.port}`}`;
    // Nor should the pages of apps on other ports be sent it. `__Host-` allows only the root.
    this.path = this.secure ? '/' : '/api';
    this.signingKey = deriveKey(secret, 'session').toString('base64url');
  }

  /** Whether the request is for our Host, and comes from our own pages as far as that is needed or known. */
  countsFor({ headers: { host, origin } }: IncomingMessage, changesState: boolean): boolean {
    const forUs = URL.parse(`${this.#url.protocol}//${host}`)?.href === this.#url.href;
    return forUs && (origin === undefined ? !changesState : origin === this.#url.origin);
  }

  /** The session's token, if the cookie is there and authentic. */
  read(request: IncomingMessage): string | undefined {
    const value = parseCookies(request.headers.cookie ?? '').get(this.name) ?? '';
    const [, token, signature] = SIGNED_TOKEN.exec(value) ?? [];
    if (!token || !signature) return undefined;
    const expected = createHmac('sha256', this.signingKey).update(token).digest('base64');
    return timingSafeEqual(Buffer.from(signature), Buffer.from(expected)) ? token : undefined;
  }

  /** The `Set-Cookie` value that removes it. */
  cleared(): string {
    return `${this.name}=; Max-Age=0; Path=${this.path}; HttpOnly; SameSite=Lax${this.secure ? '; Secure' : ''}`;
  }
}
