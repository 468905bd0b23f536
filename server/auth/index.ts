import type { Services } from '../services';
import { AccessWatch } from './access-watch';
import { clientAddress } from './client-address';
import { SessionCookie } from './cookie';
import { firstAdminLink, setUpFirstAdmin } from './first-admin';
import type { Sessions } from './sessions';
import { Throttle } from './throttle';
import type { Auth } from './types';
import { createViewers } from './viewers';

const BEARER = /^Bearer +(.*)$/i;

export async function createAuth({
  secret,
  ...services
}: Pick<Services, 'config' | 'db' | 'hub' | 'log'> & { secret: string }): Promise<Auth> {
  const { config, db, hub, log } = services;
  await setUpFirstAdmin(services);
  const cookie = new SessionCookie(config.url, secret);
  const throttle = new Throttle();
  const viewers = createViewers(db, secret);
  const watch = new AccessWatch(viewers, hub, log);
  let sessions: Promise<Sessions> | undefined;

  return {
    async authenticate(request, changesState) {
      // Another scheme is no credential of ours: a proxy in front may ask browsers for Basic.
      const key = BEARER.exec(request.headers.authorization ?? '')?.[1];
      if (key === undefined) {
        const token = cookie.read(request);
        return token && cookie.countsFor(request, changesState) ? viewers.bySession(token) : undefined;
      }
      const viewer = await viewers.byKey(key);
      if (!viewer) await throttle.badSecret(clientAddress(request, config.proxies));
      return viewer;
    },

    watchAccess: (viewer, onRevoked) => watch.add(viewer, onRevoked),

    cookie,

    sessions: () =>
      (sessions ??= import('./sessions').then(({ Sessions }) => new Sessions(services, throttle, cookie))),

    firstAdminLink: () => firstAdminLink(services),
  };
}
