import { Prisma } from '../db/generated/client';

/** Whether Core turned down the timeline entry `e`. It repeats the predicate of a partial index. */
export const IS_REFUSAL = Prisma.sql`e.action <> 'notice' AND e.code <> 'ok' AND e.code <> 'replayed'`;

export const STATUS = Prisma.sql`CASE WHEN c.end_reason = 'deferral_refused' THEN 'refused' ELSE c.status::text END`;

/** The columns of an `OperationSummary` of the call `c`. They need `REFUSALS` joined. */
export const SUMMARY = Prisma.sql`
  c.id AS "toolCallId", c.operation_id AS "operationId", ${STATUS} AS status, c.end_reason AS "endReason",
  c.installation_id AS "installationId", c.app_id AS "appId", c.environment::text, c.tool_name AS "toolName",
  c.run_id AS "runId", c.conversation_id AS "conversationId",
  iso(c.created_at) AS "createdAt", iso(c.deferred_at) AS "deferredAt", iso(c.settled_at) AS "settledAt",
  iso(c.expires_at) AS "expiresAt", iso(c.late_at) AS "lateAt", refused.*`;

export const REFUSALS = Prisma.sql`LATERAL (
  SELECT
    coalesce(sum(e.count), 0)::int AS refusals,
    (array_agg(e.code ORDER BY e.last_at DESC, e.position DESC))[1] AS "lastRefusal",
    (array_agg(e.operation_id ORDER BY e.last_at DESC) FILTER (WHERE e.operation_id IS NOT NULL))[1] AS "namedId"
  FROM (SELECT * FROM timeline_entries WHERE tool_call_id = c.id OFFSET 0) e
  WHERE ${IS_REFUSAL}
) refused`;
