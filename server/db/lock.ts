import type { Database } from './connect';
import type { Prisma } from './generated/client';

export type Transaction = Prisma.TransactionClient;

/** Runs `work` in a transaction that no other of this name overlaps, on any node. */
export function withLock<Result>(
  db: Pick<Database, 'prisma'>,
  name: string,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db.prisma.$transaction(
    async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`fermata ${name}`}))`;
      return work(tx);
    },
    // Longer than the pool's own time limits, whose errors say that the database is unavailable.
    { maxWait: 60_000, timeout: 60_000 },
  );
}
