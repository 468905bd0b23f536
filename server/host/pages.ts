import { Server } from 'node:http';
import type createNext from 'next';
import type { Config } from '../config';
import type { Pages } from '../http';
import { packageRoot } from '../package-root';
import { setPageHeaders } from './page-headers';
import type { Stoppable } from './teardown';

/** Next is loaded for the first page: a node that only serves the API never pays for it. */
export function createPages(config: Config, dev: boolean): Pages & Stoppable {
  // Left to itself, Next listens for every upgrade on our server, tRPC's included. It gets one that never listens.
  const upgrades = new Server();
  let loading: Promise<ReturnType<typeof createNext>> | undefined;

  async function load(): Promise<ReturnType<typeof createNext>> {
    const { default: next } = await import('next');
    const { hostname } = new URL(config.url);
    const app = next({ dev, dir: packageRoot, hostname, port: config.port, httpServer: upgrades });
    await app.prepare();
    return app;
  }

  return {
    async handle(request, response) {
      const app = await (loading ??= load());
      setPageHeaders(request, response, config.url, dev);
      await app.getRequestHandler()(request, response);
    },
    upgrade(request, socket, head) {
      // Only hot reloading has a socket of its own.
      if (!dev || !upgrades.emit('upgrade', request, socket, head)) socket.destroy();
    },
    async stop() {
      await (await loading)?.close();
    },
  };
}
