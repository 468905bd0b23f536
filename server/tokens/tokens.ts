import { createHmac, createPrivateKey, createPublicKey, createSecretKey, hkdfSync, sign } from 'node:crypto';
import { type JsonWebKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { AppAddress } from '../apps/types';

export type Deployment = { organizationId: string; workspaceId: string };

/** The tool call that a token names. Its expiry is in the call's row, so that the database's clock decides. */
export type CallRef = { conversationId: string; toolCallId: string };

const INVOCATION_SECONDS = 60;
const DELEGATED_TOKEN = /^(fdt_([\da-f-]{36})_([\da-f-]{36}))_([\w-]{43})$/;
// The DER that wraps a 32-byte Ed25519 seed as a private key (RFC 8410).
const ED25519_PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

const encode = (value: object): string => Buffer.from(JSON.stringify(value)).toString('base64url');

/** A key for one purpose. Deriving it from the secret lets every node, and every restart, agree on it. */
export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, 'fermata', purpose, 32));
}

/** Makes the tokens that go to apps with each call. */
export class Tokens {
  readonly jwks: { keys: JsonWebKey[] };
  readonly #signingKey: KeyObject;
  readonly #delegationKey: KeyObject;
  readonly #header: string;

  constructor(
    secret: string,
    readonly deployment: Deployment,
  ) {
    const der = Buffer.concat([ED25519_PKCS8_PREFIX, deriveKey(secret, 'invocation')]);
    this.#signingKey = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    this.#delegationKey = createSecretKey(deriveKey(secret, 'delegation'));
    const publicKey = createPublicKey(this.#signingKey).export({ format: 'jwk' });
    const kid = publicKey.x?.slice(0, 16);
    this.jwks = { keys: [{ ...publicKey, kid, alg: 'EdDSA', use: 'sig' }] };
    this.#header = encode({ alg: 'EdDSA', typ: 'sota-invocation+jwt', kid });
  }

  /** The JWT that proves to an app that Core is calling, for this user and scope. */
  invocation(app: AppAddress, userId: string, scope: string): string {
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      iss: 'sota/invocation-token',
      aud: app.appId,
      sub: userId,
      iid: app.installationId,
      oid: this.deployment.organizationId,
      wid: this.deployment.workspaceId,
      env: app.environment,
      scp: [scope],
      iat,
      exp: iat + INVOCATION_SECONDS,
    };
    const content = `${this.#header}.${encode(claims)}`;
    return `${content}.${sign(null, Buffer.from(content), this.#signingKey).toString('base64url')}`;
  }

  delegated({ conversationId, toolCallId }: CallRef): string {
    const content = `fdt_${conversationId}_${toolCallId}`;
    return `${content}_${this.#mac(content)}`;
  }

  /** The call that a delegated token names, if the token is authentic. */
  readDelegated(token: string): CallRef | undefined {
    const [, content, conversationId, toolCallId, mac] = DELEGATED_TOKEN.exec(token) ?? [];
    if (!content || !conversationId || !toolCallId || !mac) return undefined;
    return timingSafeEqual(Buffer.from(mac), Buffer.from(this.#mac(content)))
      ? { conversationId, toolCallId }
      : undefined;
  }

  #mac(content: string): string {
    return createHmac('sha256', this.#delegationKey).update(content).digest('base64url');
  }
}
