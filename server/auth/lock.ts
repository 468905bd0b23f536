import type { Database } from '../db/connect';
import { type Transaction, withLock } from '../db/lock';
import type { Services } from '../services';

export type { Transaction };

/**
 * Runs `work` in a transaction that no other change to people, links or passwords overlaps, on any node. Such changes are
 * rare, and rules like "one admin must remain" span rows, so one lock serves them all.
 */
export function withAccessLock<Result>(db: Database, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return withLock(db, 'access', work);
}

/** For a change that may end someone's access: every node then checks its open streams. */
export async function changeAccess<Result>(
  { db, hub }: Pick<Services, 'db' | 'hub'>,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const result = await withAccessLock(db, work);
  hub.publish('access');
  return result;
}
