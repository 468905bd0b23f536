import { readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tallyEnded } from '../../server/inspector/tally';
import type { Figures, OperationPage, Period } from '../../server/inspector/types';
import type { Api } from '../support/clients';
import { query } from '../support/database';
import { apiError, startWorld, type World } from '../support/world';

type ListInput = Exclude<Parameters<Api['operations']['list']['query']>[0], void>;
type StoredCall = Record<'id' | 'shown' | 'app_id' | 'tool_name' | 'environment', string> & {
  operation_id: string | null;
  has_refusal: boolean;
  time: Date;
  deferredMs: number | null;
  settledMs: number | null;
};

let world: World;
let calls: StoredCall[];

const sql = (text: string) => query<StoredCall>(world.settings.DATABASE_URL, text);
const list = (input: ListInput) => world.admin.operations.list.query(input);

async function everyPage(input: ListInput) {
  const ids = [];
  let cursor: string | null = null;
  do {
    const page: OperationPage = await list({ ...input, cursor });
    ids.push(...page.items.map(({ toolCallId }) => toolCallId));
    cursor = page.nextCursor;
  } while (cursor);
  return ids;
}

beforeAll(async () => {
  world = await startWorld();
  // In one transaction, so that the node's own tallying sees all of it or none.
  await sql(`SET bench.operations = 6000; ${await readFile('bench/inspector-seed.sql', 'utf8')}`);
  calls = await sql(`
    SELECT *, coalesce(deferred_at, created_at) AS time,
      round(1000 * date_part('epoch', deferred_at)) AS "deferredMs", round(1000 * date_part('epoch', settled_at)) AS "settledMs",
      CASE WHEN end_reason = 'deferral_refused' THEN 'refused' ELSE status::text END AS shown,
      EXISTS (SELECT FROM timeline_entries WHERE tool_call_id = id) AS has_refusal
    FROM tool_calls ORDER BY time DESC, id DESC`);
});
afterAll(() => world.close());

describe('operations.list', () => {
  it('pages through exactly the calls that pass any combination of filters, newest first', async () => {
    const time = fc.nat(calls.length - 1).map((index) => calls[index]!.time.toISOString());
    const filters: fc.Arbitrary<ListInput> = fc.record(
      {
        status: fc.constantFrom('pending', 'completed', 'failed', 'cancelled', 'expired', 'refused'),
        appId: fc.constantFrom('app-0', 'app-3', 'unknown'),
        toolName: fc.constantFrom('tool-0', 'tool-4', 'rare-tool'),
        environment: fc.constantFrom('production', 'staging'),
        from: time,
        to: time,
        search: fc.constant('op_a'),
        refusedOnly: fc.constant(true),
      },
      { requiredKeys: [] },
    );
    const agrees = async (filter: ListInput) => {
      const expected = calls.filter(
        (call) =>
          (!filter.status || call.shown === filter.status) &&
          (!filter.appId || call.app_id === filter.appId) &&
          (!filter.toolName || call.tool_name === filter.toolName) &&
          (!filter.environment || call.environment === filter.environment) &&
          (!filter.from || call.time.toISOString() >= filter.from) &&
          (!filter.to || call.time.toISOString() < filter.to) &&
          (!filter.search || call.operation_id?.startsWith(filter.search)) &&
          (!filter.refusedOnly || call.has_refusal),
      );
      // A limit that is no multiple of four splits the calls that share a millisecond.
      const limit = expected.length > 300 ? 199 : 7;
      expect(await everyPage({ ...filter, limit })).toEqual(expected.map(({ id }) => id));
    };
    const examples: [ListInput][] = [
      [{}],
      [{ status: 'refused' }],
      [{ toolName: 'rare-tool' }],
      [{ appId: 'app-3' }],
      [{ refusedOnly: true }],
    ];
    await fc.assert(fc.asyncProperty(filters, agrees), { seed: 1, numRuns: 60, examples });
  });

  it('keeps to a span that ends now', async () => {
    const { items } = await list({ within: '1h' });
    expect(items.length).toBe(calls.filter(({ time }) => Date.now() - time.getTime() < 3_600_000).length);
  });

  it('says when a search matches more than it looks at, and still finds the exact id', async () => {
    expect(await list({ search: 'op_' })).toMatchObject({ partial: true });
    expect(await list({ search: 'op_a' })).toMatchObject({ partial: false });
    const [exact] = await sql(`SELECT tool_call_id AS id FROM job_tokens WHERE job_id = 'job_1'`);
    expect(await everyPage({ search: 'job_1', limit: 200 })).toContain(exact!.id);
  });

  it('takes wildcards and quotes in a search as text', async () => {
    for (const search of ['%', 'op%', '_p_', "' OR ''='", '\\']) expect((await list({ search })).items).toEqual([]);
  });

  it.each([
    [{ cursor: 'nonsense' }, 'cursor'],
    [{ from: '0000-01-01T00:00:00Z' }, 'from'],
    [{ to: 'yesterday' }, 'to'],
    [{ search: 'a\0' }, 'search'],
    [{ limit: 201 }, 'limit'],
    [{ status: 'done' }, 'status'],
  ])('refuses %j, naming the field', async (input, field) => {
    await expect(list(input as ListInput)).rejects.toMatchObject({
      ...apiError('BAD_REQUEST'),
      message: expect.stringContaining(field),
    });
  });
});

describe('operations.overview', () => {
  async function expectTrueFigures(input: { period: Period; appId?: string }) {
    const overview = await world.admin.operations.overview.query(input);
    const operations = calls.filter((call) => call.deferredMs && (!input.appId || call.app_id === input.appId));
    const check = (figures: Figures, from: number, to: number) => {
      const ended = operations.filter(({ settledMs }) => settledMs && settledMs >= from && settledMs < to);
      expect(figures.pending).toBe(
        operations.filter((call) => call.deferredMs! < to && (call.settledMs ?? Infinity) >= to).length,
      );
      for (const [status, count] of Object.entries(figures.outcomes)) {
        expect(count).toBe(ended.filter((call) => call.shown === status).length);
      }
      const waits = ended.map((call) => call.settledMs! - call.deferredMs!).sort((a, b) => a - b);
      expect(figures.waits === null).toBe(waits.length === 0);
      for (const percent of waits.length > 0 ? ([50, 95, 99] as const) : []) {
        const exact = waits[Math.ceil((waits.length * percent) / 100) - 1]!;
        expect(Math.abs(figures.waits![`p${percent}`] / exact - 1)).toBeLessThan(0.1);
      }
    };
    for (const bucket of overview.buckets) {
      check(bucket, Date.parse(bucket.start), Date.parse(bucket.start) + overview.bucketSeconds * 1000);
    }
    check(overview, Date.parse(overview.buckets[0]!.start), Infinity);
  }

  it.each(['1h', '24h', '7d', '30d'] as const)(
    'is true over %s, before and after two nodes tally at once',
    async (period) => {
      await sql(`UPDATE tally_marks SET tallied_until = 'epoch'; DELETE FROM operation_tallies`);
      await expectTrueFigures({ period });
      await Promise.all([tallyEnded(world.services), tallyEnded(world.services)]);
      expect(await sql('SELECT FROM operation_tallies LIMIT 1')).toHaveLength(1);
      await expectTrueFigures({ period });
      await expectTrueFigures({ period, appId: 'app-3' });
    },
  );
});
