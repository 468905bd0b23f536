import { join } from 'node:path';
import { packageRoot } from '../../../server/package-root';
import { apiClient, BUILT, Product, type Api } from '../../platform/support/product';

export type Fermata = {
  url: string;
  /** A tRPC client with an admin's key. */
  admin: Api;
  /** By default with SIGKILL. The port and the data stay the same. */
  restart(signal?: NodeJS.Signals): Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
  start(): Promise<unknown>;
  close(): Promise<void>;
};

const { FERMATA_TEST_URL, FERMATA_TEST_DEV_PORT, FERMATA_ADMIN_KEY } = process.env;

const FROM_SOURCE = [process.execPath, '--import', import.meta.resolve('tsx'), join(packageRoot, 'scripts/dev.ts')];

function alreadyRunning(url: string): Fermata {
  if (!FERMATA_ADMIN_KEY) throw new Error('FERMATA_TEST_URL needs that server’s FERMATA_ADMIN_KEY.');
  const refuse = () => Promise.reject(new Error('The server at FERMATA_TEST_URL is not ours to stop or start.'));
  const admin = apiClient(url, FERMATA_ADMIN_KEY);
  return { url, admin, restart: refuse, stop: refuse, start: refuse, close: () => Promise.resolve() };
}

/**
 * The built product, with the examples and the demo model. To try a change without a build, FERMATA_TEST_DEV_PORT runs
 * it from source on that port, and FERMATA_TEST_URL uses a server that is already running.
 */
export async function startFermata(): Promise<Fermata> {
  if (FERMATA_TEST_URL) return alreadyRunning(FERMATA_TEST_URL);
  const settings = { PORT: FERMATA_TEST_DEV_PORT, TSX_TSCONFIG_PATH: join(packageRoot, 'tsconfig.json') };
  const product = await Product.create(settings, FERMATA_TEST_DEV_PORT ? FROM_SOURCE : BUILT);
  return product.start();
}
