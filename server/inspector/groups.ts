import { Prisma } from '../db/generated/client';
import type { Environment } from '../environment';
import type { Services } from '../services';
import type { ToolInUse } from './types';

/** The calls in one partial index on (installation, tool, status, time, id). */
export type Source = { holds: Prisma.Sql; time: Prisma.Sql };

export const OPERATIONS: Source = { holds: Prisma.sql`c.deferred_at IS NOT NULL`, time: Prisma.sql`c.deferred_at` };
export const REFUSED_DEFERRALS: Source = {
  holds: Prisma.sql`c.end_reason = 'deferral_refused'`,
  time: Prisma.sql`c.created_at`,
};

export type Scope = { appId?: string; environment?: Environment; toolName?: string };

/** Joins the conditions that apply. Leaving the others out of the text keeps a prepared statement's generic plan good. */
export function allOf(...conditions: (Prisma.Sql | false | undefined | '')[]): Prisma.Sql {
  return Prisma.join([Prisma.sql`true`, ...conditions.filter((condition) => !!condition)], ' AND ');
}

/** An array of the ids of the installations in scope. */
export function installationsIn({ appId, environment }: Scope): Prisma.Sql {
  const passes = allOf(
    appId && Prisma.sql`app_id = ${appId}`,
    environment && Prisma.sql`environment = ${environment}::environment`,
  );
  return Prisma.sql`ARRAY(SELECT id FROM installations WHERE ${passes})`;
}

/** Whether the row `g`, which has an installation and a tool, is in scope. */
export function inScope(scope: Scope): Prisma.Sql {
  return allOf(
    (scope.appId || scope.environment) && Prisma.sql`g.installation_id = ANY (${installationsIn(scope)})`,
    scope.toolName && Prisma.sql`g.tool_name = ${scope.toolName}`,
  );
}

/** Each (installation, tool, status) that has a call, for one index descent apiece: PostgreSQL 15 has no skip scan. */
export function groupsOf({ holds }: Source): Prisma.Sql {
  const key = Prisma.sql`c.installation_id, c.tool_name, c.status`;
  return Prisma.sql`(
    WITH RECURSIVE found AS (
      (SELECT ${key} FROM tool_calls c WHERE ${holds} ORDER BY ${key} LIMIT 1)
      UNION ALL
      SELECT following.* FROM found, LATERAL (
        SELECT ${key} FROM tool_calls c
        WHERE ${holds} AND (${key}) > (found.installation_id, found.tool_name, found.status)
        ORDER BY ${key} LIMIT 1
      ) following
    )
    SELECT * FROM found
  )`;
}

/** Whether the call `c` is in the group `g`. */
export const IN_GROUP = Prisma.sql`c.installation_id = g.installation_id AND c.tool_name = g.tool_name AND c.status = g.status`;

/** Every tool that has deferred or tried to, installed or not: the choices for the filters. */
export function toolsInUse({ db }: Pick<Services, 'db'>): Promise<ToolInUse[]> {
  return db.prisma.$queryRaw`
    SELECT DISTINCT i.app_id AS "appId", g.tool_name AS "toolName"
    FROM (${groupsOf(OPERATIONS)} UNION ALL ${groupsOf(REFUSED_DEFERRALS)}) g
    JOIN installations i ON i.id = g.installation_id
    ORDER BY 1, 2`;
}
