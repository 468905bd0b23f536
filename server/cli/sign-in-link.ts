import { withApi } from './api';
import { say, warn } from './terminal';

/** The link alone goes to standard output, for scripts. */
export async function printSignInLink(email: string | undefined): Promise<void> {
  const link = await withApi((api) => api.users.signInLink.mutate({ email }));
  warn(`This link signs in as ${link.email}, once, until ${new Date(link.expiresAt).toLocaleString()}:`);
  say(link.url);
}
