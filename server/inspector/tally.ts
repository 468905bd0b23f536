import { setTimeout as sleep } from 'node:timers/promises';
import { Prisma } from '../db/generated/client';
import type { Services } from '../services';
import type { Period } from './types';

const HOUR = 3600;

export const PERIODS: Record<Period, { bucketSeconds: number; buckets: number }> = {
  '1h': { bucketSeconds: 120, buckets: 30 },
  '24h': { bucketSeconds: HOUR, buckets: 24 },
  '7d': { bucketSeconds: 6 * HOUR, buckets: 28 },
  '30d': { bucketSeconds: 24 * HOUR, buckets: 30 },
};

/** Each wait bin is this much wider than the last, so its middle is within 10% of every wait in it. */
export const BIN_RATIO = 1.2;

/** Sums over an installation's tools, and over all installations, are stored too, under these keys. */
export const EVERY_TOOL = '';
export const EVERY_INSTALLATION = '00000000-0000-0000-0000-000000000000';

const FINEST = Prisma.raw(`${PERIODS['1h'].bucketSeconds}`);
const INTERVAL_MS = 5000;
const SLICE_SIZE = 10_000;

const ENDED = Prisma.sql`c.deferred_at IS NOT NULL AND c.settled_at IS NOT NULL`;

/** The two things that each operation which ended in `span` counts towards: its beginning and its end. */
export function measuresOfEnded(span: Prisma.Sql): Prisma.Sql {
  const waitMs = Prisma.sql`greatest(1, 1000 * date_part('epoch', c.settled_at - c.deferred_at))`;
  return Prisma.sql`(
    SELECT c.installation_id, c.tool_name, m.*
    FROM (
      SELECT installation_id, tool_name, status, deferred_at, settled_at FROM tool_calls c WHERE ${ENDED} AND ${span} OFFSET 0
    ) c, LATERAL (VALUES
      (c.deferred_at, 'began', 0),
      (c.settled_at, c.status::text, floor(ln(${waitMs}) / ${Math.log(BIN_RATIO)}::float8)::int)
    ) m (at, measure, wait_bin)
  )`;
}

export function bucketOf(time: Prisma.Sql, seconds: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`date_bin(${seconds} * interval '1 s', ${time}, 'epoch')`;
}

const GRAINS = Prisma.raw(
  `(VALUES ${Object.values(PERIODS)
    .map(({ bucketSeconds, buckets }) => `(${bucketSeconds}, now() - interval '${bucketSeconds * (buckets + 1)} s')`)
    .join()}) grain (seconds, kept_from)`,
);

/** Adds the next slice of ended operations to the tallies. Says whether more may be waiting. */
async function tallySlice({ db }: Pick<Services, 'db'>): Promise<boolean> {
  // A transaction that is still open may yet commit an end dated at its start, so the slice stops short of the oldest.
  const [slice] = await db.prisma.$queryRaw<{ after: string; until: string | null; size: number }[]>`
    SELECT iso(tallied_until) AS after, slice.* FROM tally_marks, LATERAL (
      SELECT iso(max(settled_at)) AS until, count(*)::int AS size FROM (
        SELECT settled_at FROM tool_calls c
        WHERE ${ENDED} AND settled_at > tallied_until AND settled_at < (
          SELECT least(now(), min(xact_start)) - interval '1 s' FROM pg_stat_get_activity(NULL)
          WHERE backend_type = 'client backend' AND datid = (SELECT oid FROM pg_database WHERE datname = current_database())
        )
        ORDER BY settled_at LIMIT ${SLICE_SIZE}::int
      ) ended
    ) slice WHERE id = 1`;
  if (!slice?.until) return false;

  // Of several nodes that read the same mark, one moves it and counts.
  const span = Prisma.sql`settled_at > ${slice.after}::timestamptz AND settled_at <= ${slice.until}::timestamptz`;
  await db.prisma.$executeRaw`
    WITH moved AS (
      UPDATE tally_marks SET tallied_until = ${slice.until}::timestamptz
      WHERE id = 1 AND tallied_until = ${slice.after}::timestamptz RETURNING id
    ), pruned AS (
      DELETE FROM operation_tallies WHERE EXISTS (SELECT FROM moved) AND ctid = ANY (ARRAY(
        SELECT old.ctid FROM ${GRAINS}, LATERAL (
          SELECT ctid FROM operation_tallies WHERE bucket_seconds = seconds AND bucket < kept_from OFFSET 0
        ) old
      ))
    )
    INSERT INTO operation_tallies AS tally
    SELECT seconds, bucket, coalesce(installation_id, ${EVERY_INSTALLATION}::uuid), coalesce(tool_name, ${EVERY_TOOL}),
      measure, wait_bin, sum(count)
    FROM (
      SELECT ${bucketOf(Prisma.sql`at`, FINEST)} AS at, installation_id, tool_name, measure, wait_bin, count(*)
      FROM ${measuresOfEnded(span)} m GROUP BY 1, 2, 3, 4, 5
    ) finest, ${GRAINS}, ${bucketOf(Prisma.sql`at`, Prisma.sql`seconds`)} bucket
    WHERE bucket >= kept_from AND EXISTS (SELECT FROM moved)
    GROUP BY seconds, bucket, measure, wait_bin, ROLLUP (installation_id, tool_name)
    ON CONFLICT ON CONSTRAINT operation_tallies_pkey DO UPDATE SET count = tally.count + excluded.count`;
  return slice.size === SLICE_SIZE;
}

/** Brings the tallies up to date. */
export async function tallyEnded(services: Pick<Services, 'db'>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && (await tallySlice(services)));
}

/** Keeps the tallies close behind, so that no completion pays for them and the plots have little left to count. */
export function startTallying(services: Pick<Services, 'db' | 'log'>): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loop = (async (): Promise<void> => {
    while (await sleep(INTERVAL_MS, true, { signal }).catch(() => false)) {
      await tallyEnded(services, signal).catch((error: unknown) =>
        services.log.warn({ err: error }, "The inspector's tallies were not updated"),
      );
    }
  })();
  return {
    stop() {
      stopping.abort();
      return loop;
    },
  };
}
