import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../server/package-root';
import { send } from '../harness/http';
import type { Case, Cases } from './case';
import { signIn } from './session';
import type { World } from './world';

const cookies = new WeakMap<World, string>();

/** The server's share: the HTML. The data comes through the procedures, and `bench:ui` times the browser. */
function page(route: string): Case {
  return async (world) => {
    const cookie = cookies.get(world) ?? (await signIn(world)).cookie;
    cookies.set(world, cookie);
    const path = route.replace('[conversationId]', world.stock.longConversationId);
    return () => send(world.lab.node.url, path, undefined, route === '/sign-in' ? {} : { cookie });
  };
}

const routes = readdirSync(join(packageRoot, 'app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('page.tsx'))
  .map((file) => `/${file.replaceAll(/\([^/]+\)\//g, '').replace(/\/?page\.tsx$/, '')}`);

export const PAGES: Cases = Object.fromEntries(routes.map((route) => [route, page(route)]));
