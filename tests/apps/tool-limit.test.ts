import { afterAll, expect, test } from 'vitest';
import type { Environment } from '../../server/environment';
import { apiClient } from '../support/clients';
import { ADMIN_KEY, apiError, startWorld } from '../support/world';

const world = await startWorld({ FERMATA_MODEL: 'google/gemini', FERMATA_MODEL_KEY: 'unused' });
const { apps } = world.admin;
afterAll(() => world.close());

function withTools(appId: string, length: number, environment: Environment) {
  const tool = { description: 'Works.', route: 'POST /work', inputSchema: {} };
  const tools = Array.from({ length }, (_, n) => ({ ...tool, name: `t${n}` }));
  const manifest = { appId, version: '1', service: { baseUrl: world.backend.url }, contributes: { tools } };
  return { manifest: JSON.stringify(manifest), environment };
}

test('the install that would pass the model’s limit on tools is refused, and an uninstall makes room', async () => {
  const { installationId } = await apps.install.mutate(withTools('first', 256, 'production'));
  await apps.install.mutate(withTools('second', 256, 'production'));
  const third = withTools('third', 1, 'production');

  await expect(apps.install.mutate(third)).rejects.toMatchObject({
    ...apiError('BAD_REQUEST'),
    message: expect.stringMatching(/^contributes.tools .* 513 tools, and google\/gemini takes 512/),
  });
  expect(await apps.preview.mutate(third)).toMatchObject({ ok: false, problems: [{ path: 'contributes.tools' }] });
  await apps.uninstall.mutate({ installationId });
  expect(await apps.install.mutate(third)).toMatchObject({ appId: 'third' });
});

test('installs that race cannot pass it together', async () => {
  const installs = ['a', 'b', 'c', 'd'].map((appId) => apps.install.mutate(withTools(appId, 200, 'staging')));
  expect((await Promise.allSettled(installs)).filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
});

test('an environment that a change of model left over the limit takes an upgrade that adds no tool', async () => {
  const unlimited = apiClient((await world.addNode({ FERMATA_MODEL: 'demo' })).url, ADMIN_KEY);
  for (const appId of ['a', 'b', 'c']) await unlimited.apps.install.mutate(withTools(appId, 200, 'development'));

  expect(await apps.install.mutate(withTools('a', 200, 'development'))).toMatchObject({ appId: 'a' });
  await expect(apps.install.mutate(withTools('a', 201, 'development'))).rejects.toMatchObject(apiError('BAD_REQUEST'));
});
