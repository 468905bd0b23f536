import { z } from 'zod';
import { Prisma } from '../db/generated/client';
import type { Services } from '../services';
import { IS_REFUSAL } from './summary';

/** How many matches of one kind are looked at. An exact match sorts before the ids that it begins. */
export const MATCH_LIMIT = 1000;

export type Matches = { ids: string[]; partial: boolean };

type Match = { id: string; capped: boolean };

function capped(select: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT id, row_number() OVER () > ${Prisma.raw(`${MATCH_LIMIT}`)} AS capped
    FROM (${select} LIMIT ${Prisma.raw(`${MATCH_LIMIT + 1}`)}) matches`;
}

/** A range, where LIKE would need escaping and could not use the index in a generic plan. The columns sort by bytes. */
function beginningWith(text: string, id: string, table: string, column: string): Prisma.Sql {
  const name = Prisma.raw(column);
  return capped(Prisma.sql`
    SELECT ${Prisma.raw(id)} AS id FROM ${Prisma.raw(table)}
    WHERE ${name} >= ${text} AND ${name} <= ${text + '\u{10FFFF}'.repeat(200)} ORDER BY ${name}`);
}

function underUuid(id: string): Prisma.Sql {
  const listed = Prisma.sql`(c.deferred_at IS NOT NULL OR c.end_reason = 'deferral_refused')`;
  return Prisma.sql`
    SELECT id, false FROM tool_calls WHERE id = ${id}::uuid
    UNION ALL
    SELECT c.id, false FROM (
      SELECT id, run_id, conversation_id, deferred_at, end_reason FROM tool_calls
      WHERE conversation_id = coalesce((SELECT conversation_id FROM runs WHERE id = ${id}::uuid), ${id}::uuid) OFFSET 0
    ) c
    WHERE ${listed} AND ${id}::uuid IN (c.run_id, c.conversation_id)`;
}

async function matches({ db }: Pick<Services, 'db'>, queries: Prisma.Sql[]): Promise<Matches> {
  const rows = await db.prisma.$queryRaw<Match[]>(Prisma.join(queries, ' UNION ALL '));
  return { ids: [...new Set(rows.map(({ id }) => id))], partial: rows.some((row) => row.capped) };
}

/** The calls with an operation id, a job id or a wrongly named id that begins so, or under that run, conversation or call. */
export function searchCalls(services: Pick<Services, 'db'>, text: string): Promise<Matches> {
  return matches(services, [
    beginningWith(text, 'id', 'tool_calls', 'operation_id'),
    beginningWith(text, 'tool_call_id', 'job_tokens', 'job_id'),
    beginningWith(text, 'tool_call_id', 'timeline_entries', 'operation_id'),
    ...(z.guid().safeParse(text).success ? [underUuid(text)] : []),
  ]);
}

/** The calls behind the latest refused requests, whether or not they ever deferred. */
export function recentlyRefused(services: Pick<Services, 'db'>): Promise<Matches> {
  return matches(services, [
    capped(Prisma.sql`SELECT tool_call_id AS id FROM timeline_entries e WHERE ${IS_REFUSAL} ORDER BY first_at DESC`),
  ]);
}
