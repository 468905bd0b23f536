import { openApiDocument } from '../../server/rest/openapi';
import { appRouter } from '../../server/trpc/router';
import type { Cases } from './case';
import { COMMANDS, listCommands } from './commands';
import { PAGES } from './pages';
import { ROUTES } from './rest';
import { ADMIN_PROCEDURES } from './trpc-admin';
import { CHAT_PROCEDURES } from './trpc-chat';

type Kind = {
  cases: Cases;
  /** What the product itself says that it has. */
  inventory?(): string[] | Promise<string[]>;
};

export const KINDS = {
  rest: { cases: ROUTES, inventory: () => Object.keys((openApiDocument('') as { paths: object }).paths) },
  trpc: { cases: { ...CHAT_PROCEDURES, ...ADMIN_PROCEDURES }, inventory: () => Object.keys(appRouter._def.procedures) },
  page: { cases: PAGES },
  command: { cases: COMMANDS, inventory: listCommands },
} satisfies Record<string, Kind>;

export async function uncovered(kind: Kind): Promise<string[]> {
  const covered = new Set(Object.keys(kind.cases).map((name) => name.replace(/ \[.*/, '')));
  return ((await kind.inventory?.()) ?? []).filter((name) => !covered.has(name));
}
