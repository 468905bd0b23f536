import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { pino } from 'pino';
import { beforeAll, expect, it } from 'vitest';
import { connectDatabase } from '../../server/db/connect';
import { packageRoot } from '../../server/package-root';
import { createDatabase } from '../support/database';

let pool: pg.Pool;
let schema: string;

/** Prisma's own schema engine, in the WebAssembly build that npm installs. Node 20 cannot import it by itself. */
async function loadEngine() {
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const imports = { './schema_engine_bg.js': bindings as unknown as WebAssembly.ModuleImports };
  const { instance } = await WebAssembly.instantiate(await readFile(join(folder, 'schema_engine_bg.wasm')), imports);
  (bindings as unknown as { __wbg_set_wasm(exports: unknown): void }).__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

/** The adapter refuses the catalog's own `"char"` and `name[]` types, so they are presented as `text` and `text[]`. */
function catalogPool(connectionString: string) {
  const pool = new pg.Pool({ connectionString });
  const original = pool.query.bind(pool);
  const standIns: Record<number, number> = { 18: 25, 1003: 1009 };
  async function query(config: pg.QueryConfig, values: unknown[]) {
    const parserOf: (oid: number) => unknown = pg.types.getTypeParser;
    const getTypeParser = (oid: number) => parserOf(standIns[oid] ?? oid);
    const result = await original({ ...config, types: { getTypeParser } }, values);
    for (const field of result.fields) field.dataTypeID = standIns[field.dataTypeID] ?? field.dataTypeID;
    return result;
  }
  return Object.assign(pool, { query });
}

/** The SQL that `prisma migrate diff` would need to bring the database to this schema. */
async function difference(content: string) {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => undefined,
    adapter,
  );
  const files = [{ path: 'schema.prisma', content }];
  const { stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: packageRoot },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout?.replace(/^--.*\n?/gm, '').trim();
}

beforeAll(async () => {
  const databaseUrl = await createDatabase();
  await (await connectDatabase(databaseUrl, pino({ level: 'silent' }))).close();
  schema = await readFile(join(packageRoot, 'prisma/schema.prisma'), 'utf8');
  await loadEngine();
  pool = catalogPool(databaseUrl);
  return () => pool.end();
});

it('the migrations build exactly what schema.prisma describes', async () => {
  expect(await difference(schema)).toBe('');
});

it.each([
  ['a column', /^model Node \{/m, '$&\n  extra Int', 'ADD COLUMN'],
  ['a type', /(title +)String/, '$1Int', '"title" INTEGER'],
  ['nullability', /(title +String)/, '$1?', 'DROP NOT NULL'],
  ['an index', '@@index([jobId])', '', 'DROP INDEX "job_tokens_job_id_idx"'],
])('the comparison notices %s', async (_what, pattern, replacement, expected) => {
  expect(await difference(schema.replace(pattern, replacement))).toContain(expected);
});
