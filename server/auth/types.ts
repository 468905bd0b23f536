import type { IncomingMessage, ServerResponse } from 'node:http';

export type Viewer = {
  userId: string;
  email: string;
  role: 'admin' | 'member';
  /** The API key or session that proved it. */
  credentialId: string;
};

export type Auth = {
  /**
   * Who is asking, by API key or session cookie. A cookie counts only with the configured Host and,
   * if `changesState` (a mutation or a WebSocket upgrade), that exact Origin.
   * Throws a `Refusal` (`TOO_MANY_REQUESTS`) for bad credentials from a client that keeps sending them.
   */
  authenticate(request: IncomingMessage, changesState: boolean): Promise<Viewer | undefined>;
  /** Calls `onRevoked` once the viewer's access has ended, on any node. Returns the way to stop watching. */
  watchAccess(viewer: Viewer, onRevoked: () => void): () => void;
  /** Answers `/api/auth/*`. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** A single-use link for the first admin, as long as no admin can sign in to the pages. */
  firstAdminLink(): Promise<string | undefined>;
};
