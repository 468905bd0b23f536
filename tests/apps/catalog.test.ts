import pino from 'pino';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { createCatalog } from '../../server/apps/catalog';
import { installApp } from '../../server/apps/install';
import { connectDatabase, type Database } from '../../server/db/connect';
import { createDatabase } from '../support/database';
import { gate } from '../support/until';
import { edited } from './sample';

let db: Database;
let catalog: ReturnType<typeof createCatalog>;
let loads: number;
/** Runs between the database's answer to a load and the catalog seeing it. */
let afterRead: () => unknown;

const install = (appId: string) =>
  installApp(
    { db, model: { label: 'demo' } },
    edited((manifest) => (manifest.appId = appId)),
  );
const uninstall = (id: string) =>
  db.prisma.installation.update({ where: { id }, data: { uninstalledAt: new Date(), revision: { increment: 1 } } });

beforeAll(async () => {
  db = await connectDatabase(await createDatabase(), pino({ enabled: false }));
});
beforeEach(async () => {
  await db.prisma.installation.deleteMany();
  loads = 0;
  afterRead = () => {};
  async function $queryRaw(sql: TemplateStringsArray, ...values: unknown[]) {
    loads++;
    const rows = await db.prisma.$queryRaw(sql, ...values);
    await afterRead();
    return rows;
  }
  catalog = createCatalog({ prisma: { $queryRaw, installation: db.prisma.installation } as Database['prisma'] });
});
afterAll(() => db.close());

test('concurrent readers share one load, and later ones need none', async () => {
  await install('a');
  const toolsets = await Promise.all(Array.from({ length: 20 }, () => catalog.toolset('production', 1)));
  expect(new Set([...toolsets, await catalog.toolset('production', 0)]).size).toBe(1);
  expect(loads).toBe(1);
  await catalog.installations('production');
  expect(await catalog.toolset('production', 1)).toBe(toolsets[0]);
  expect((await catalog.toolset('staging', 0)).tools).toEqual([]);
});

test('only what changed is compiled again', async () => {
  await install('a');
  await install('b');
  const before = await catalog.toolset('production', 2);
  await install('b');
  const after = await catalog.toolset('production', 3);
  expect(after.byName.get('a__reserve')).toBe(before.byName.get('a__reserve'));
  expect(after.byName.get('b__reserve')).not.toBe(before.byName.get('b__reserve'));
});

test('a load that began before an install does not satisfy one who knows of it', async () => {
  const [read, released] = [gate(), gate()];
  afterRead = () => (read.open(), released.passed);
  const early = catalog.toolset('production', 0);
  await read.passed;
  await install('a');
  const late = catalog.toolset('production', 1);
  released.open();
  expect([(await early).tools.length, (await late).tools.length]).toEqual([0, 2]);
});

test('a failure is not cached', async () => {
  await install('a');
  afterRead = () => Promise.reject(new Error('The connection broke.'));
  await expect(catalog.toolset('production', 1)).rejects.toThrow('broke');
  afterRead = () => {};
  expect((await catalog.toolset('production', 1)).tools).toHaveLength(2);
});

test('an uninstalled app offers nothing, but still takes notices and explains mismatches', async () => {
  const { installationId } = await install('a');
  await catalog.toolset('production', 1);
  await uninstall(installationId);
  expect(await catalog.toolset('production', 2)).toMatchObject({ tools: [], instructions: '' });
  expect((await catalog.noticeTarget(installationId))?.route.url).toBe('https://library.example.com/api/events/ended');
  expect(await catalog.outputMismatches(installationId, 'reserve', '{}')).toEqual([
    "result must have required property 'shelf'",
  ]);
  expect(await catalog.outputMismatches(installationId, 'reserve', '{"shelf":1}')).toEqual([]);
  expect(await catalog.outputMismatches(installationId, 'books.search', 'null')).toEqual([]);
});
