import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { z } from 'zod';
import { startEmbeddedDatabase } from '../server/db/embedded';
import { tallyEnded } from '../server/inspector/tally';
import { apiClient } from '../tests/support/clients';
import { startLocalNode } from '../tests/support/nodes';
import { type Case, inspectorCases, type Sample } from './inspector-cases';

// Well past the five runs after which PostgreSQL may switch a statement to its generic plan.
const ROUNDS = 100;

const { values } = parseArgs({ options: { operations: { type: 'string', default: '1000000' } } });
const operations = z.coerce.number().int().min(1000, '--operations must be at least 1000').parse(values.operations);

async function seed(client: pg.Client): Promise<{ samples: Sample[]; hugeId: string }> {
  await client.query(`SET bench.operations = ${operations}`);
  await client.query(await readFile(new URL('inspector-seed.sql', import.meta.url), 'utf8'));
  await client.query('VACUUM ANALYZE');
  // A database in use is never freshly vacuumed: a tenth of the pending operations have ended since.
  await client.query(`
    UPDATE tool_calls SET status = 'completed', outcome = '{}', settled_at = clock_timestamp()
    WHERE status = 'pending' AND id < '1a000000-0000-0000-0000-000000000000'`);
  const huge = await client.query<{ id: string }>(
    `UPDATE tool_calls SET outcome = $1, model_output = left($1, 256 * 1024)
     WHERE id = (SELECT id FROM tool_calls WHERE status = 'completed' ORDER BY id DESC LIMIT 1) RETURNING id`,
    [JSON.stringify(randomBytes(4 * 1024 * 1024 - 1).toString('hex'))],
  );
  const samples = await client.query<Sample>(`
    SELECT id AS "toolCallId", installation_id AS "installationId", operation_id AS "operationId", run_id AS "runId",
      conversation_id AS "conversationId", deferred_at AS "deferredAt", (SELECT job_id FROM job_tokens WHERE tool_call_id = id) AS "jobId"
    FROM tool_calls WHERE operation_id IS NOT NULL AND id > '8${'0'.repeat(31)}' ORDER BY id LIMIT ${ROUNDS}`);
  return { samples: samples.rows, hugeId: huge.rows[0]?.id ?? '' };
}

/** Prints a row of the table, and says whether the case met its target. */
async function measure({ name, targetMs, run }: Case, samples: Sample[]): Promise<boolean> {
  const times: number[] = [];
  for (const [round, sample] of samples.entries()) {
    const start = performance.now();
    await run(sample, round);
    times.push(performance.now() - start);
  }
  times.sort((left, right) => left - right);
  const [p50 = NaN, p95 = NaN, max = NaN] = [0.5, 0.95, 1].map((share) => times[Math.ceil(times.length * share) - 1]);
  const met = targetMs === undefined || p95 < targetMs;
  const cells = [p50, p95, max].map((ms) => ms.toFixed(1).padStart(7));
  console.log(
    `| ${name.padEnd(44)} | ${cells.join(' | ')} | ${`${targetMs ?? ''}${met ? '' : ' MISSED'}`.padStart(6)} |`,
  );
  return met;
}

async function run(databaseUrl: string): Promise<boolean> {
  const key = randomBytes(32).toString('hex');
  const node = await startLocalNode({ DATABASE_URL: databaseUrl, FERMATA_SECRET: key, FERMATA_ADMIN_KEY: key });
  const client = new pg.Client(databaseUrl);
  try {
    await client.connect();
    console.error(`Storing ${operations.toLocaleString('en')} operations…`);
    const { samples, hugeId } = await seed(client);
    await tallyEnded(node.services);

    console.log(`| ${'query'.padEnd(44)} |  p50 ms |  p95 ms |  max ms | target |`);
    console.log(`| ${'-'.repeat(44)} | ------: | ------: | ------: | -----: |`);
    let allMet = true;
    for (const each of inspectorCases(apiClient(node.url, key), hugeId))
      allMet = (await measure(each, samples)) && allMet;
    return allMet;
  } finally {
    await client.end();
    await node.close();
  }
}

const folder = await mkdtemp(join(tmpdir(), 'fermata-bench-'));
const postgres = await startEmbeddedDatabase(folder);
try {
  process.exitCode = (await run(postgres.url)) ? 0 : 1;
} finally {
  await postgres.stop();
  await rm(folder, { recursive: true, force: true });
}
