import type { IncomingMessage } from 'node:http';
import type { Viewer } from '../auth/types';
import type { Services } from '../services';

/** Says who is asking, and readies the request for tRPC's adapters. */
export async function admit(
  { auth, config }: Pick<Services, 'auth' | 'config'>,
  request: IncomingMessage,
  changesState: boolean,
): Promise<Viewer | undefined> {
  const viewer = await auth.authenticate(request, changesState);
  // An API key counts under any Host, but the adapters throw on one that makes no URL.
  request.headers.host = config.url.slice(config.url.indexOf('//') + 2);
  return viewer;
}
