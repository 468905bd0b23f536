import { availableParallelism, cpus } from 'node:os';
import type { Postgres } from './postgres';

export function describeMachine({ version }: Postgres): string {
  return `${availableParallelism()} cores (${cpus()[0]?.model}), Node ${process.versions.node}, PostgreSQL ${version}.`;
}
