import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { apiClient } from '../support/clients';
import { apiError, completed, startWorld, type World } from '../support/world';
import { startBackend } from './backend';
import { type Editable, edited, FILES, MANIFEST, SAMPLE } from './sample';

let world: World;
let apps: World['admin']['apps'];

const named = (appId: string, change: (manifest: Editable) => unknown = () => {}) =>
  edited((manifest) => change(Object.assign(manifest, { appId })));
const rowOf = (id: string) =>
  world.services.db.prisma.installation.findUniqueOrThrow({ where: { id }, include: { assets: true } });
const listed = async (id: string) => (await apps.list.query()).find(({ installationId }) => installationId === id);

beforeAll(async () => {
  world = await startWorld();
  apps = world.admin.apps;
});
afterAll(() => world.close());

test('an upgrade keeps the id, and replaces the grants, the flags and the files', async () => {
  const { installationId } = await apps.install.mutate(named('upgraded'));
  expect(await rowOf(installationId)).toMatchObject({
    revision: 1,
    mayComplete: true,
    mayIssueJobs: true,
    wantsNotices: true,
  });
  const bare = await apps.install.mutate({ manifest: 'appId: upgraded\nversion: 3.0\npublisher: us\ncontributes: {}' });
  expect(bare).toEqual({
    installationId,
    appId: 'upgraded',
    version: '3.0',
    warnings: [expect.stringMatching(/^publisher/)],
  });
  expect(await rowOf(installationId)).toMatchObject({
    revision: 2,
    mayComplete: false,
    mayIssueJobs: false,
    wantsNotices: false,
  });
  expect((await apps.assets.query({ installationId })).files).toEqual({});
  expect((await apps.install.mutate({ ...named('upgraded'), environment: 'staging' })).installationId).not.toBe(
    installationId,
  );
});

test('a wrong manifest leaves the installed version as it was', async () => {
  const { installationId } = await apps.install.mutate(SAMPLE);
  const before = await rowOf(installationId);
  await expect(apps.install.mutate({ ...SAMPLE, manifest: MANIFEST.replace('abort', 'stop') })).rejects.toMatchObject({
    ...apiError('BAD_REQUEST'),
    message: 'contributes.tools[0].failure_mode (line 18) must be skip or abort.',
  });
  expect(await rowOf(installationId)).toEqual(before);
});

test('concurrent installs make one installation, whose files belong to its manifest', async () => {
  const results = await Promise.all(
    Array.from({ length: 12 }, (_, version) =>
      apps.install.mutate({
        ...named('raced', (manifest) => (manifest.version = `v${version}`)),
        files: { ...FILES, 'ui/app.js': `v${version}` },
      }),
    ),
  );
  const { installationId } = results[0]!;
  expect(results.filter((result) => result.installationId !== installationId)).toEqual([]);
  const { revision, version } = (await listed(installationId))!;
  expect([revision, (await apps.assets.query({ installationId })).files['ui/app.js']]).toEqual([12, version]);
});

test('any text in a file or a schema survives the database', async () => {
  const text = 'nul \0, half \ud800, 日本';
  const source = named('awkward', ({ contributes }) => (contributes.tools[1].inputSchema = { description: text }));
  const { installationId } = await apps.install.mutate({ ...source, files: { ...FILES, 'ui/app.js': text } });
  expect((await apps.assets.query({ installationId })).files['ui/app.js']).toBe(text);
  expect(
    (await world.services.catalog.installation(installationId))?.definition.tools[1]?.input.schema.description,
  ).toBe(text);
});

test('a preview says what is needed and what would change, and changes nothing', async () => {
  const { installationId } = await apps.install.mutate(named('previewed', (manifest) => manifest.coreToolGrants.pop()));
  const before = await rowOf(installationId);
  const next = named('previewed', ({ contributes, service }) => {
    contributes.tools[1].name = 'find';
    contributes.skills = [];
    service!.baseUrl = 'https://new.example.com';
  });
  expect(await apps.preview.mutate({ manifest: 'a: [' })).toMatchObject({
    ok: false,
    neededFiles: [],
    problems: [{ line: 1 }],
  });
  expect(await apps.preview.mutate({ manifest: MANIFEST })).toMatchObject({
    ok: false,
    neededFiles: Object.keys(FILES),
  });
  expect(await apps.preview.mutate(next)).toMatchObject({
    ok: true,
    app: { baseUrl: 'https://new.example.com', grants: [{ allows: 'complete' }, { allows: 'jobs' }] },
    upgrade: {
      grants: { added: ['core.tokens.issueJobCallback:write'] },
      tools: { added: ['find'], removed: ['books.search'], changed: [] },
      skills: { removed: ['rules'] },
    },
  });
  expect(await apps.preview.mutate({ ...next, environment: 'staging' })).not.toHaveProperty('upgrade');
  expect(await rowOf(installationId)).toEqual(before);
});

test('the list counts pending operations, which outlive an upgrade but not an uninstall', async () => {
  const { installationId, appId, call } = await world.install();
  const calls = [call(), call(), call()];
  const chat = await world.parked(calls);
  await world.install({ appId });
  expect((await calls[0]!.complete(completed())).status).toBe(200);
  expect(await listed(installationId)).toMatchObject({ appId, environment: 'production', pending: 2 });
  await apps.uninstall.mutate({ installationId });
  await chat.reach('completed');
  expect(await listed(installationId)).toBeUndefined();
  await world.install({ appId });
  expect(await listed(installationId)).toMatchObject({ revision: 4, pending: 0 });
});

test('members get surfaces and assets, and of an uninstalled app only its name', async () => {
  const { api } = await world.member();
  const { installationId } = await apps.install.mutate({ ...SAMPLE, environment: 'development' });
  const surfaces = () => api.apps.surfaces.query({ environment: 'development' });
  expect(await surfaces()).toMatchObject([
    { installationId, revision: 1, tools: { length: 2 }, ui: [{ id: 'slip' }, { id: 'shelf' }] },
  ]);
  expect(JSON.stringify(await surfaces())).not.toContain('localhost');
  expect((await api.apps.assets.query({ installationId })).locales.messages.vi).toEqual({ due: 'Hạn trả' });

  await apps.uninstall.mutate({ installationId });
  expect(await surfaces()).toMatchObject([{ displayName: 'Thư viện', installed: false, tools: [], ui: [] }]);
  await expect(api.apps.assets.query({ installationId })).rejects.toMatchObject(apiError('NOT_FOUND'));
});

test('the rest is for admins', async () => {
  const { apps: asMember } = (await world.member()).api;
  const id = { installationId: randomUUID() };
  const attempts = [
    () => asMember.install.mutate(SAMPLE),
    () => asMember.preview.mutate(SAMPLE),
    () => asMember.uninstall.mutate(id),
    () => asMember.list.query(),
    () => asMember.health.query(id),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject(apiError('FORBIDDEN'));
  await expect(apiClient(world.url).apps.surfaces.query({})).rejects.toMatchObject(apiError('UNAUTHORIZED'));
  await expect(apps.health.query(id)).rejects.toMatchObject(apiError('NOT_FOUND'));
});

test('health is asked with no token', async () => {
  const backend = await startBackend();
  const id = await apps.install.mutate({ ...named('checked'), baseUrl: backend.url });
  expect((await apps.health.query(id)).status).toBe('healthy');
  expect(backend.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([['/health', undefined]]);
  backend.answer = (response) => response.writeHead(302, { location: '/' }).end();
  expect(await apps.health.query(id)).toEqual({ status: 'unhealthy', cause: 'answered with status 302.' });
  await backend.close();
  expect(await apps.health.query(id)).toEqual({
    status: 'unhealthy',
    cause: expect.stringContaining('could not be reached'),
  });
  expect(await apps.health.query(await world.install())).toEqual({ status: 'unchecked' });
});

test('the model is given the skills of the conversation’s environment', async () => {
  await apps.install.mutate({
    ...named('skilled'),
    environment: 'staging',
    files: { ...FILES, 'skills/rules/SKILL.md': 'Whisper.' },
  });
  const [staging, production] = [await world.chat([], { environment: 'staging' }), await world.chat([])];
  await Promise.all([staging.reach('completed'), production.reach('completed')]);
  expect(staging.requests[0]?.messages[0]?.content).toMatch(/reserve is skilled__reserve.*Whisper\./s);
  expect(JSON.stringify(production.requests[0])).not.toContain('Whisper.');
});
