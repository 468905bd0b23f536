import { z } from 'zod';

/** A zod error in one line. `whole` names the value itself, for a problem that is in no field. */
export function describeIssues({ issues }: z.ZodError, whole: string): string {
  return issues.map(({ path, message }) => `${z.core.toDotPath(path) || whole}: ${message}`).join('; ');
}
