import { Prisma } from '../db/generated/client';
import type { Services } from '../services';
import { groupsOf, IN_GROUP, inScope, installationsIn, OPERATIONS, type Scope } from './groups';
import { BIN_RATIO, bucketOf, EVERY_INSTALLATION, EVERY_TOOL, measuresOfEnded, PERIODS } from './tally';
import type { Figures, OutcomeCounts, Overview, Period, WaitPercentiles } from './types';

/** `age` counts buckets back from the current one. A `pending` operation is counted where it began. */
type Count = { age: number; measure: keyof OutcomeCounts | 'began' | 'pending'; bin: number; count: number };

function total(counts: Count[], ...measures: Count['measure'][]): number {
  return counts.reduce((sum, { measure, count }) => sum + (measures.includes(measure) ? count : 0), 0);
}

function percentiles(ended: Count[]): WaitPercentiles | null {
  const ascending = ended.toSorted((left, right) => left.bin - right.bin);
  const all = ended.reduce((sum, { count }) => sum + count, 0);
  const at = (percent: number): number => {
    let seen = 0;
    const bin = ascending.find(({ count }) => (seen += count) * 100 >= all * percent)?.bin ?? 0;
    return Math.round(BIN_RATIO ** (bin + 0.5));
  };
  return all === 0 ? null : { p50: at(50), p95: at(95), p99: at(99) };
}

function figures(counts: Count[], pending: number): Figures {
  return {
    pending,
    outcomes: {
      completed: total(counts, 'completed'),
      failed: total(counts, 'failed'),
      cancelled: total(counts, 'cancelled'),
      expired: total(counts, 'expired'),
    },
    waits: percentiles(counts.filter(({ measure }) => measure !== 'began' && measure !== 'pending')),
  };
}

/** One statement, so that the tallies, what has ended since, and what is pending all come from one snapshot. */
async function readCounts(
  { db }: Pick<Services, 'db'>,
  scope: Scope,
  period: Period,
): Promise<{ latestMs: number; counts: Count[] }> {
  const seconds = Prisma.raw(`${PERIODS[period].bucketSeconds}`);
  const latest = bucketOf(Prisma.sql`now()`, seconds);
  const first = Prisma.sql`${latest} - ${seconds} * ${Prisma.raw(`${PERIODS[period].buckets - 1}`)} * interval '1 s'`;
  const installations =
    scope.appId || scope.environment || scope.toolName
      ? installationsIn(scope)
      : Prisma.sql`ARRAY[${EVERY_INSTALLATION}::uuid]`;
  // All that began before the period shares its first bucket, where it changes no figure.
  const bucketFor = (time: string): Prisma.Sql =>
    bucketOf(Prisma.sql`greatest(${Prisma.raw(time)}, (SELECT ${first}))`, seconds);
  const untallied = Prisma.sql`settled_at > (SELECT greatest(tallied_until, ${first} - interval '1 ms') FROM tally_marks WHERE id = 1)`;
  const [row] = await db.prisma.$queryRaw<[{ latestMs: number; counts: Count[] }]>`
    SELECT 1000 * date_part('epoch', ${latest}) AS "latestMs", coalesce(json_agg(counts), '[]') AS counts FROM (
      SELECT greatest(0, date_part('epoch', ${latest} - bucket) / ${seconds})::int AS age, measure, wait_bin AS bin, count FROM (
        SELECT bucket, measure, wait_bin, sum(count) AS count
        FROM generate_series(${first}, ${latest}, ${seconds} * interval '1 s') start, unnest(${installations}) installation, LATERAL (
          SELECT * FROM operation_tallies
          WHERE bucket_seconds = ${seconds} AND bucket = start AND installation_id = installation
            AND tool_name = ${scope.toolName || EVERY_TOOL} OFFSET 0
        ) tallies
        GROUP BY 1, 2, 3
        UNION ALL
        SELECT ${bucketFor('at')}, measure, wait_bin, count(*) FROM ${measuresOfEnded(untallied)} g
        WHERE ${inScope(scope)}
        GROUP BY 1, 2, 3
        UNION ALL
        SELECT bucket, 'pending', 0, count(*) FROM ${groupsOf(OPERATIONS)} g, LATERAL (
          SELECT ${bucketFor('c.deferred_at')} AS bucket FROM tool_calls c
          WHERE ${OPERATIONS.holds} AND ${IN_GROUP} ORDER BY c.deferred_at OFFSET 0
        ) c
        WHERE g.status::text = 'pending' AND ${inScope(scope)}
        GROUP BY 1
      ) parts
    ) counts`;
  return row;
}

/** The header's figures: over the whole period, and bucket by bucket. */
export async function overview(services: Pick<Services, 'db'>, scope: Scope, period: Period): Promise<Overview> {
  const { bucketSeconds, buckets: length } = PERIODS[period];
  const { latestMs, counts } = await readCounts(services, scope, period);
  const pendingNow = total(counts, 'pending');

  // Walks back from now, undoing what began and what ended in each bucket.
  let pending = pendingNow;
  const buckets = Array.from({ length }, (_, age) => {
    const own = counts.filter((count) => count.age === age);
    const bucket = { start: new Date(latestMs - age * bucketSeconds * 1000).toISOString(), ...figures(own, pending) };
    pending += total(own, 'completed', 'failed', 'cancelled', 'expired') - total(own, 'began', 'pending');
    return bucket;
  });
  return { ...figures(counts, pendingNow), bucketSeconds, buckets: buckets.reverse() };
}
