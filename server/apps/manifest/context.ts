import type { Route } from '../types';
import type { Manifest } from './fields';
import type { AppFiles } from './files';
import type { FieldPath, Findings } from './problems';

/** What each part of a manifest is resolved against. */
export type Context = { manifest: Manifest; files: AppFiles; findings: Findings; baseUrl: string | undefined };

export const pathOfRoute = (route: string): string => route.slice(route.indexOf('/'));

export function resolveRoute(route: string, { baseUrl = '' }: Context): Route {
  return { method: route.slice(0, route.indexOf(' ')).toUpperCase(), url: baseUrl + pathOfRoute(route) };
}

export function refuseRepeats<Key extends string>(
  entries: Partial<Record<Key, unknown>>[],
  listPath: FieldPath,
  key: Key,
  findings: Findings,
): void {
  const values = entries.map((entry) => entry[key]);
  values.forEach((value, index) => {
    if (typeof value === 'string' && values.indexOf(value) < index)
      findings.refuse([...listPath, index, key], `repeats "${value}": each must differ`);
  });
}
