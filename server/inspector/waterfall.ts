import type { Services } from '../services';
import { STATUS } from './summary';
import type { OperationSummary, Waterfall, WaterfallCall } from './types';

/** A run may have 12,800 calls. This leaves room for the inspected call's own step and its neighbours. */
const MAX_CALLS = 400;

type Row = Pick<Waterfall, 'status' | 'createdAt' | 'endedAt'> & {
  steps: { seq: number; startedAt: string; endedAt: string }[];
  calls: (WaterfallCall & { messageSeq: number; total: number })[];
};

/** The timings of a call's run. It reads nothing that the user or the model wrote. */
export async function readWaterfall(
  { db }: Pick<Services, 'db'>,
  { runId, toolCallId }: OperationSummary,
): Promise<Waterfall | undefined> {
  const [row] = await db.prisma.$queryRaw<Row[]>`
    SELECT r.status::text, iso(r.created_at) AS "createdAt", iso(r.ended_at) AS "endedAt",
      (SELECT coalesce(json_agg(step ORDER BY seq), '[]') FROM (
        SELECT seq, iso(coalesce(started_at, created_at)) AS "startedAt", iso(created_at) AS "endedAt"
        FROM messages WHERE conversation_id = r.conversation_id AND run_id = r.id AND delivery IS NULL
      ) step) AS steps,
      (SELECT coalesce(json_agg(calls ORDER BY "toolName", "deferredAt", "toolCallId"), '[]') FROM (
        SELECT c.id AS "toolCallId", c.tool_name AS "toolName", ${STATUS} AS status, c.message_seq AS "messageSeq",
          iso(c.created_at) AS "createdAt", iso(c.deferred_at) AS "deferredAt",
          iso(c.settled_at) AS "settledAt", count(*) OVER () AS total
        FROM tool_calls c WHERE c.conversation_id = r.conversation_id AND c.run_id = r.id
        ORDER BY abs(c.message_seq - (SELECT message_seq FROM tool_calls WHERE id = ${toolCallId}::uuid)), c.message_seq, c.id
        LIMIT ${MAX_CALLS}::int
      ) calls) AS calls
    FROM runs r WHERE r.id = ${runId}::uuid`;
  if (!row) return undefined;
  const { steps, calls, ...run } = row;
  return {
    ...run,
    steps: steps.map(({ seq, ...times }, index) => ({
      number: index + 1,
      ...times,
      calls: calls.flatMap(({ messageSeq, total: _total, ...call }) => (messageSeq === seq ? [call] : [])),
    })),
    omittedCalls: (calls[0]?.total ?? 0) - calls.length,
  };
}
