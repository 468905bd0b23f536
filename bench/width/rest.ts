import { bearer } from '../harness/fermata';
import { send } from '../harness/http';
import type { Case, Cases } from './case';
import { askAuth, invite, PASSWORD, signIn } from './session';

const get =
  (path: string): Case =>
  ({ lab: { node } }) =>
  () =>
    send(node.url, path, undefined, bearer(node.adminKey));

export const ROUTES: Cases = {
  '/v1/app-operations/{operationId}/complete': async (world) => {
    const run = await world.parked({ calls: 1, fate: 'completed', resultBytes: world.size.resultBytes });
    return () => world.lab.driver.complete(run, 0);
  },
  '/v1/app-operations/{operationId}/complete [replay]': async (world) => {
    const run = await world.parked({ resultBytes: world.size.resultBytes });
    await world.lab.driver.complete(run, 0);
    return () => world.lab.driver.complete(run, 0);
  },
  '/v1/app-operations/{operationId}/progress': ({ lab, stock, size }) => {
    const body = JSON.stringify({ data: { note: String(performance.now()).padEnd(size.dataBytes, ' so far') } });
    return () => lab.driver.askAbout(stock.waiting, 0, '/progress', body);
  },
  '/v1/app-operations/{operationId}':
    ({ lab, stock }) =>
    () =>
      lab.driver.askAbout(stock.waiting, 0, ''),
  '/v1/tokens/job-callback': async (world) => {
    const run = await world.parked({ calls: 1 });
    return () => world.lab.driver.takeJobTokens(run);
  },
  '/v1/openapi.json': get('/v1/openapi.json'),
  '/.well-known/jwks.json': get('/.well-known/jwks.json'),
  '/healthz': get('/healthz'),
  '/metrics': get('/metrics'),
  '/api/apps/{installationId}/fetch/{path}': ({ lab: { driver }, stock, size }) => {
    const body = JSON.stringify('x'.repeat(size.textBytes));
    return () => send(driver.url, `/api/apps/${stock.installationId}/fetch/echo`, body, bearer(driver.key));
  },

  '/api/auth/link/check': async (world) => {
    const { token } = await invite(world);
    return () => askAuth(world, 'link/check', { token });
  },
  '/api/auth/link': async (world) => {
    const { token } = await invite(world);
    return () => askAuth(world, 'link', { token, password: PASSWORD });
  },
  '/api/auth/sign-in': async (world) => {
    const { email } = await signIn(world);
    return () => askAuth(world, 'sign-in', { email, password: PASSWORD });
  },
  '/api/auth/account': async (world) => {
    const { email, cookie } = await signIn(world);
    return () =>
      askAuth(world, 'account', { email, password: `${PASSWORD} staple`, currentPassword: PASSWORD }, cookie);
  },
  '/api/auth/sign-out': async (world) => {
    const { cookie } = await signIn(world);
    return () => askAuth(world, 'sign-out', {}, cookie);
  },
};
