import { Prisma } from '../db/generated/client';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import { diagnose } from './diagnose';
import { IS_REFUSAL, REFUSALS, SUMMARY } from './summary';
import { buildTimeline, type Entry } from './timeline';
import type { CallReport } from './types';
import { readWaterfall } from './waterfall';

export type CallAddress = { toolCallId: string } | { installationId: string; operationId: string };

type Row<Extra> = Omit<CallReport, 'diagnosis' | 'timeline' | 'run' | 'canResendNotice'> & {
  entries: Entry[];
  shortError: string | null;
  extra: Extra;
};

// An attempt is noted on its token's call. One that named this operation with the wrong token belongs here too.
const WITH_OTHER_TOKENS = Prisma.sql`(
  SELECT e.* FROM (SELECT * FROM timeline_entries WHERE operation_id = c.operation_id LIMIT 1000) e
  WHERE ${IS_REFUSAL} AND e.action <> 'deferral' AND e.tool_call_id <> c.id
    AND c.installation_id = (SELECT installation_id FROM tool_calls WHERE id = e.tool_call_id)
  ORDER BY e.last_at DESC LIMIT 20
)`;

export const noSuchCall = (): Refusal =>
  new Refusal('NOT_FOUND', 'There is no such operation or tool call. Its conversation may have been deleted.');

/** Reads a call's report. `extra` is a JSON expression over the call `c`, read in the same snapshot. */
export async function readReport<Extra>(
  services: Pick<Services, 'db'>,
  address: CallAddress,
  extra: Prisma.Sql,
): Promise<{ report: CallReport; extra: Extra }> {
  const [row] = await services.db.prisma.$queryRaw<Row<Extra>[]>`
    SELECT ${SUMMARY}, c.user_id AS "userId", iso(now()) AS now, iso(c.deadline_at) AS "deadlineAt", ${extra} AS extra,
      CASE WHEN c.status = 'failed' AND octet_length(c.outcome) <= 4096 THEN c.outcome END AS "shortError",
      json_build_object('delegatedUntil', iso(c.delegated_until), 'jobs', (
        SELECT coalesce(json_agg(jobs ORDER BY "createdAt"), '[]') FROM (
          SELECT job_id AS "jobId", iso(created_at) AS "createdAt", iso(expires_at) AS "expiresAt"
          FROM job_tokens WHERE tool_call_id = c.id
        ) jobs
      )) AS tokens,
      (SELECT to_json(installation) FROM (
        SELECT may_complete AS "mayComplete", may_issue_jobs AS "mayIssueJobs", wants_notices AS "wantsNotices",
          uninstalled_at IS NOT NULL AS uninstalled
        FROM installations WHERE id = c.installation_id
      ) installation) AS installation,
      (SELECT coalesce(json_agg(entries), '[]') FROM (
        SELECT action, code, nullif(operation_id, c.operation_id) AS "operationId", nullif(tool_call_id, c.id) AS "tokenOf",
          detail, count, ${IS_REFUSAL} AS refused, iso(first_at) AS at, iso(last_at) AS "lastAt"
        FROM (SELECT * FROM timeline_entries WHERE tool_call_id = c.id UNION ALL ${WITH_OTHER_TOKENS}) e ORDER BY position
      ) entries) AS entries
    FROM tool_calls c, ${REFUSALS}
    WHERE ${
      'toolCallId' in address
        ? Prisma.sql`c.id = ${address.toolCallId}::uuid`
        : Prisma.sql`c.operation_id = ${address.operationId} AND c.installation_id = ${address.installationId}::uuid`
    }`;
  const run = row && (await readWaterfall(services, row));
  if (!row || !run) throw noSuchCall();

  const { entries, shortError, extra: extraValue, ...call } = row;
  const facts = { ...call, run, timeline: buildTimeline(call, entries) };
  const canResendNotice = !!call.installation?.wantsNotices && !!call.endReason && call.endReason !== 'no_answer';
  return {
    report: { ...facts, diagnosis: diagnose({ ...facts, shortError }), canResendNotice },
    extra: extraValue,
  };
}
