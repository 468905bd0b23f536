import { join } from 'node:path';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { mount } from 'hono/mount';
import { secureHeaders } from 'hono/secure-headers';
import { booking } from './booking/app';
import { expenses } from './expenses/app';
import { login } from './login/app';
import { pairing } from './pairing/app';
import { payment } from './payment/app';
import { report } from './report/app';
import type { ExampleSettings } from './common/example';

const examples = { expenses, login, payment, pairing, report, booking };

export const appIds = Object.keys(examples);

/** Every example on one origin, each under its own id. */
export function allExamples({ coreUrl, publicUrl, dataDir }: ExampleSettings): Hono {
  const contentSecurityPolicy = {
    defaultSrc: ["'none'"],
    styleSrc: ["'unsafe-inline'"],
    imgSrc: ['data:'],
    formAction: ["'self'"],
  };
  const server = new Hono();
  server.use(secureHeaders({ contentSecurityPolicy }), bodyLimit({ maxSize: 1024 * 1024 }));
  for (const [appId, example] of Object.entries(examples)) {
    const { fetch } = example({ coreUrl, publicUrl: `${publicUrl}/${appId}`, dataDir: join(dataDir, appId) });
    server.all(`/${appId}/*`, mount(fetch));
  }
  return server;
}
