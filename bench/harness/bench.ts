import { Mocks } from './mocks';
import { type Postgres, startPostgres } from './postgres';
import { inScope, type Scope } from './scope';

export type Bench = { scope: Scope; mocks: Mocks; postgres: Postgres };

export function withBench(dbDelayMs: number | undefined, work: (bench: Bench) => Promise<void>): Promise<void> {
  return inScope(async (scope) =>
    work({ scope, postgres: await startPostgres(scope, dbDelayMs), mocks: await Mocks.start(scope) }),
  );
}
