import { Prisma } from '../db/generated/client';
import type { Services } from '../services';
import { allOf, groupsOf, IN_GROUP, inScope, OPERATIONS, REFUSED_DEFERRALS, type Scope, type Source } from './groups';
import { recentlyRefused, searchCalls } from './search';
import { IS_REFUSAL, REFUSALS, STATUS, SUMMARY } from './summary';
import type { InspectedStatus, OperationPage, OperationSummary, Period } from './types';

export type ListQuery = Scope & {
  status?: InspectedStatus;
  /** Bounds on when the call deferred or, if it never did, was made. `to` is exclusive. */
  from?: string;
  to?: string;
  /** The same, as a span that ends now. */
  within?: Period;
  search?: string;
  refusedOnly?: boolean;
  cursor?: { time: string; id: string };
  limit: number;
};

function inRange(time: Prisma.Sql, { from, to, within, cursor }: ListQuery): Prisma.Sql {
  return allOf(
    from && Prisma.sql`${time} >= ${from}::timestamptz`,
    to && Prisma.sql`${time} < ${to}::timestamptz`,
    within && Prisma.sql`${time} >= now() - ${within}::text::interval`,
    cursor && Prisma.sql`(${time}, c.id) < (${cursor.time}::timestamptz, ${cursor.id}::uuid)`,
  );
}

/**
 * Merges the groups that pass the filters, each of which the index holds in time order. Only the `size` groups with the
 * newest heads can reach the page, so the cost follows the number of groups and not of calls, however rare the match.
 */
function newestOf(source: Source, query: ListQuery, size: number): Prisma.Sql {
  const newest = (limit: Prisma.Sql): Prisma.Sql => Prisma.sql`
    SELECT ${source.time} AS time, c.id FROM tool_calls c
    WHERE ${source.holds} AND ${IN_GROUP} AND ${inRange(source.time, query)}
    ORDER BY 1 DESC, 2 DESC LIMIT ${limit}`;
  const status = source === OPERATIONS && query.status && Prisma.sql`g.status = ${query.status}::call_status`;
  // The group whose head ranks n-th has n - 1 calls before its own.
  return Prisma.sql`
    SELECT calls.* FROM (
      SELECT g.*, row_number() OVER (ORDER BY head.time DESC, head.id DESC) AS rank
      FROM ${groupsOf(source)} g, LATERAL (${newest(Prisma.sql`1`)}) head
      WHERE ${allOf(inScope(query), status)}
      ORDER BY rank LIMIT ${size}::int
    ) g, LATERAL (${newest(Prisma.sql`${size}::int + 1 - g.rank`)}) calls`;
}

function browse(query: ListQuery, size: number): Prisma.Sql {
  const sources = !query.status
    ? [OPERATIONS, REFUSED_DEFERRALS]
    : [query.status === 'refused' ? REFUSED_DEFERRALS : OPERATIONS];
  return Prisma.join(
    sources.map((source) => newestOf(source, query, size)),
    ' UNION ALL ',
  );
}

function among(ids: string[], query: ListQuery): Prisma.Sql {
  const time = Prisma.sql`coalesce(c.deferred_at, c.created_at)`;
  const passes = allOf(
    inScope(query),
    inRange(time, query),
    query.status && Prisma.sql`${STATUS} = ${query.status}`,
    query.refusedOnly &&
      Prisma.sql`EXISTS (SELECT FROM timeline_entries e WHERE e.tool_call_id = c.id AND ${IS_REFUSAL} OFFSET 0)`,
  );
  // OFFSET 0 keeps the planner from trading these few look-ups by id for a scan of a filter's index.
  return Prisma.sql`
    SELECT ${time} AS time, c.id
    FROM (SELECT * FROM tool_calls WHERE id = ANY (${ids}::uuid[]) OFFSET 0) c, LATERAL (SELECT c.installation_id, c.tool_name) g
    WHERE ${passes}`;
}

/** One page of operations and refused deferrals, newest first. */
export async function listOperations(services: Pick<Services, 'db'>, query: ListQuery): Promise<OperationPage> {
  const size = query.limit + 1;
  const matches = query.search
    ? await searchCalls(services, query.search)
    : query.refusedOnly && (await recentlyRefused(services));
  const rows = await services.db.prisma.$queryRaw<OperationSummary[]>`
    SELECT ${SUMMARY}
    FROM (
      SELECT * FROM (${matches ? among(matches.ids, query) : browse(query, size)}) found
      ORDER BY time DESC, id DESC LIMIT ${size}::int
    ) page, LATERAL (SELECT * FROM tool_calls WHERE id = page.id OFFSET 0) c, ${REFUSALS}
    ORDER BY page.time DESC, page.id DESC`;
  const items = rows.slice(0, query.limit);
  const last = rows.length === size ? items.at(-1) : undefined;
  return {
    items,
    nextCursor: last ? `${last.deferredAt ?? last.createdAt}_${last.toolCallId}` : null,
    partial: !!matches && matches.partial,
    now: new Date().toISOString(),
  };
}
