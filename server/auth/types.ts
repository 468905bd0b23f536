import type { IncomingMessage } from 'node:http';
import type { SessionCookie } from './cookie';
import type { Sessions } from './sessions';

export type Viewer = {
  userId: string;
  email: string;
  role: 'admin' | 'member';
  /** The API key or session that proved it. */
  credentialId: string;
};

export type Auth = {
  /**
   * Who is asking, by API key or session cookie. `SessionCookie.countsFor` says when a cookie is believed;
   * `changesState` is true for a mutation and for a WebSocket upgrade.
   * Throws a `Refusal` (`TOO_MANY_REQUESTS`) for bad credentials from a client that keeps sending them.
   */
  authenticate(request: IncomingMessage, changesState: boolean): Promise<Viewer | undefined>;
  /** Calls `onRevoked` once the viewer's access has ended, on any node. Returns the way to stop watching. */
  watchAccess(viewer: Viewer, onRevoked: () => void): () => void;
  cookie: SessionCookie;
  /** Signing in and out. It is loaded on first use, because better-auth is slow to import. */
  sessions(): Promise<Sessions>;
  /** A single-use link for the first admin, as long as no admin can sign in to the pages. */
  firstAdminLink(): Promise<string | undefined>;
};
