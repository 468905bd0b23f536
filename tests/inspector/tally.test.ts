import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { tallyEnded } from '../../server/inspector/tally';
import { query } from '../support/database';
import { until } from '../support/until';
import { completed, startWorld, type World } from '../support/world';

let world: World;
beforeAll(async () => void (world = await startWorld()));
afterAll(() => world.close());

const sql = (text: string) => query(world.settings.DATABASE_URL, text);

it('counts an end that commits after a later one, and drops buckets that no plot shows', async () => {
  const app = await world.install();
  const [slow, quick] = [app.call(), app.call()];
  await Promise.all([world.parked([slow]), world.parked([quick])]);
  await sql(
    `INSERT INTO operation_tallies VALUES (120, now() - interval '2 h', gen_random_uuid(), 'old', 'began', 0, 1)`,
  );

  const open = new pg.Client(world.settings.DATABASE_URL);
  await open.connect();
  await open.query('BEGIN');
  await open.query(`UPDATE tool_calls SET status = 'failed', settled_at = clock_timestamp() WHERE operation_id = $1`, [
    slow.operationId,
  ]);
  await quick.complete(completed());
  await until('the later end to be old enough to tally', async () => {
    return (await sql(`SELECT FROM tool_calls WHERE settled_at < now() - interval '1.1 s'`)).length;
  });
  await tallyEnded(world.services);
  await open.query('COMMIT');
  await open.end();

  await until('both to be tallied', async () => {
    await tallyEnded(world.services);
    return (await sql('SELECT FROM tally_marks WHERE tallied_until = (SELECT max(settled_at) FROM tool_calls)')).length;
  });
  expect(await world.admin.operations.overview.query()).toMatchObject({
    pending: 0,
    outcomes: { completed: 1, failed: 1 },
  });
  expect(await sql(`SELECT FROM operation_tallies WHERE tool_name = 'old'`)).toEqual([]);
});
