import { dereference, validate } from '@readme/openapi-parser';
import { Ajv2020 } from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { ERROR_STATUS } from 'fermata-sdk/wire';
import { afterAll, expect, test } from 'vitest';
import { LIMITS } from '../../server/limits';
import { APP_ROUTES } from '../../server/rest/v1-routes';
import type { rest } from '../support/clients';
import { until } from '../support/until';
import { completed, startWorld } from '../support/world';

type Content = { content: { 'application/json': { schema: object; example?: unknown } }; headers?: object };
type Described = { operationId: string; requestBody?: Content; responses: Record<string, Content> };
type Resolved = {
  paths: Record<string, { get?: Described; post?: Described }>;
  components: { schemas: { Error: { properties: object } } };
};
type Reply = Awaited<ReturnType<typeof rest>>;

const world = await startWorld();
afterAll(() => world.close());

const served = (await (await fetch(`${world.url}/v1/openapi.json`)).json()) as Exclude<
  Parameters<typeof validate>[0],
  string
>;
const { paths, components } = (await dereference(structuredClone(served))) as unknown as Resolved;
const routes = Object.entries(paths).flatMap(([path, { get, post }]) => ({
  path,
  method: get ? 'GET' : 'POST',
  ...(get ?? post)!,
}));
const ajv = addFormats(new Ajv2020());

function expectToFit({ content }: Content, value: unknown) {
  ajv.validate(content['application/json'].schema, value);
  expect(ajv.errors).toBeNull();
}

test('the served document is valid OpenAPI 3.1, for this node', async () => {
  expect(await validate(structuredClone(served))).toMatchObject({ valid: true, warnings: [] });
  expect(served).toMatchObject({ openapi: '3.1.0', servers: [{ url: world.url }] });
});

test('it has every route and error code, and its examples fit their schemas', () => {
  const answering = routes.map(({ path, method }) =>
    APP_ROUTES.find((route) => route.method === method && route.path.test(path)),
  );
  expect(new Set(answering)).toEqual(new Set(APP_ROUTES));
  for (const code of Object.keys(ERROR_STATUS)) expect(JSON.stringify(served)).toContain(`"${code}"`);
  for (const { requestBody } of routes) {
    if (requestBody) expectToFit(requestBody, requestBody.content['application/json'].example);
  }
});

test('real replies are as it describes them', async () => {
  const app = await world.install();
  const [pending, done, cancelled] = [app.call({ data: [1] }), app.call(), app.call()];
  const expired = app.call({ expiresInSeconds: 0.1 });
  await world.parked([pending, done, expired]);
  await done.complete(completed('first'));
  await (await world.parked([cancelled])).stop();
  await until('the deadline', async () => (await expired.status()).body.status === 'expired');
  const withdrawn = await world.install();
  const ungranted = withdrawn.call();
  await world.parked([ungranted]);
  await world.install({ appId: withdrawn.appId, grants: [] });
  const job = { token: String((await pending.exchange({ jobId: 'job', ttlSeconds: 1 })).body.token), jobId: 'job' };
  await until('the job token to run out', async () => (await pending.status(job)).status === 401);

  const seen = new Set<unknown>();
  function check(operationId: string, { status, headers, body }: Reply) {
    const described = routes.find((route) => route.operationId === operationId)!.responses[status];
    expect(described, `${operationId} answering ${status}`).toBeDefined();
    expectToFit(described!, body);
    for (const name of Object.keys(described!.headers ?? {})) expect(headers.get(name)).toMatch(/^\d+$/);
    const { properties } = components.schemas.Error;
    if (status !== 200) expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(body)));
    seen.add(body.code ?? operationId);
  }
  async function askAll(call: typeof pending, options = {}, body?: string) {
    check('getOperation', await call.status(options));
    check('reportProgress', await call.progress(body ?? { data: 2 }, options));
    check('issueJobToken', await call.exchange(body ?? { jobId: 'job' }, options));
    check('completeOperation', await call.complete(body ?? completed(), options));
  }

  await askAll(pending, {}, '{');
  await askAll(pending, {}, ' '.repeat(LIMITS.bodyBytes + 1));
  for (const options of [job, { token: 'wrong' }, { operationId: 'other' }, { operationId: done.operationId }, {}]) {
    await askAll(pending, options);
  }
  for (const call of [done, cancelled, expired, ungranted]) await askAll(call);
  for (let tries = 0; tries < 50 && !seen.has('rate_limited'); tries++) await askAll(pending, { token: 'wrong' });

  const codes = Object.keys(ERROR_STATUS).filter((code) => code !== 'unavailable');
  expect(seen).toEqual(new Set([...codes, ...routes.map(({ operationId }) => operationId)]));
});
