import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PoolClient } from 'pg';
import { packageRoot } from '../package-root';

/**
 * The SQL functions in `server/**\/*.sql`. They are code, not data, so they are not migrated: each version lives in a
 * schema named after its text, and nodes of two releases can share a database during an upgrade.
 */
export type Routines = { schema: string; sql: string };

type Signature = { name: string; parameters: string[]; types: string[] };

export async function readRoutines(): Promise<Routines> {
  const folder = join(packageRoot, 'server');
  const paths = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith('.sql')).sort();
  const sql = (await Promise.all(paths.map((path) => readFile(join(folder, path), 'utf8')))).join('\n');
  const version = createHash('sha256').update(sql).digest('hex').slice(0, 12);
  return { schema: `fermata_routines_${version}`, sql };
}

/** The parameter `p_run_id uuid` is read from the argument `runId`. */
function argumentFor(parameter: string, type: string | undefined): string {
  const key = parameter.slice('p_'.length).replace(/_(.)/g, (_match, letter: string) => letter.toUpperCase());
  return type === 'jsonb' ? `args->'${key}'` : `(args->>'${key}')::${type}`;
}

/** One function that calls any other by name, so that a batch of different calls is one prepared statement. */
function dispatcher(signatures: Signature[]): string {
  const branches = signatures.map(({ name, parameters, types }) => {
    const list = parameters.map((parameter, index) => argumentFor(parameter, types[index]));
    return `WHEN '${name}' THEN RETURN ${name}(${list.join(', ')});`;
  });
  return `CREATE FUNCTION call_routine(name text, args jsonb) RETURNS json LANGUAGE plpgsql AS $$
    BEGIN CASE name ${branches.join('\n')} END CASE; END $$`;
}

/** The caller holds the set-up lock, in a transaction. */
export async function installRoutines(client: PoolClient, { schema, sql }: Routines): Promise<void> {
  // A node names its connections after its routines, so the versions that nobody runs can go.
  const { rows: versions } = await client.query<{ name: string; used: boolean }>(
    `SELECT nspname AS name, EXISTS (SELECT FROM pg_stat_activity WHERE application_name = nspname) AS used
     FROM pg_namespace WHERE starts_with(nspname, 'fermata_routines_')`,
  );
  if (versions.some(({ name }) => name === schema)) return;
  for (const { name } of versions.filter(({ used }) => !used)) {
    await client.query(`DROP SCHEMA ${client.escapeIdentifier(name)} CASCADE`);
  }
  await client.query(`CREATE SCHEMA ${schema}; SET LOCAL search_path = ${schema}, public`);
  await client.query('SET LOCAL check_function_bodies = off');
  await client.query(sql);
  // Callable from TypeScript: it returns `json`, and all its parameters begin with `p_`.
  const { rows: signatures } = await client.query<Signature>(
    `SELECT proname AS name, proargnames AS parameters, string_to_array(oidvectortypes(proargtypes), ', ') AS types
     FROM pg_proc WHERE pronamespace = $1::regnamespace AND prorettype = 'json'::regtype
       AND (SELECT bool_and(starts_with(parameter, 'p_')) FROM unnest(proargnames) parameter)`,
    [schema],
  );
  await client.query(dispatcher(signatures));
}
