'use client';

import { useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import { z } from 'zod';

const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const text = optional(z.string().min(1));
const period = optional(z.enum(['1h', '24h', '7d', '30d']));
const time = optional(z.iso.datetime());

// A value that makes no sense is dropped, so that a mangled link still opens the page.
const viewSchema = z.object({
  q: text,
  status: optional(z.enum(['pending', 'completed', 'failed', 'cancelled', 'expired', 'refused'])),
  app: text,
  tool: text,
  env: optional(z.enum(['development', 'staging', 'production'])),
  within: period,
  from: time,
  to: time,
  refused: optional(z.literal('1')),
  cursor: text,
  plot: period,
  call: text,
});

/** What the page shows. All of it lives in the URL. */
export type View = z.infer<typeof viewSchema>;

export const NO_FILTERS = {
  q: undefined,
  status: undefined,
  app: undefined,
  tool: undefined,
  env: undefined,
  within: undefined,
  from: undefined,
  to: undefined,
  refused: undefined,
} satisfies View;

export const isFiltered = (view: View): boolean => Object.keys(NO_FILTERS).some((key) => view[key as keyof View]);

export function hrefOf(view: View): string {
  const query = new URLSearchParams(Object.entries(view).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return query.size > 0 ? `/operations?${query}` : '/operations';
}

const parse = (query: URLSearchParams): View => viewSchema.parse(Object.fromEntries(query));

/** A new filter starts again from the newest operations. */
export function changed(view: View, change: View): View {
  const refiltered = Object.keys(change).some((key) => key in NO_FILTERS);
  return { ...view, ...(refiltered && { cursor: undefined }), ...change };
}

/** Changes the URL without asking the server for a page. */
export function changeView(change: View, history: 'pushState' | 'replaceState' = 'pushState'): void {
  const current = parse(new URLSearchParams(window.location.search));
  const next = hrefOf(changed(current, change));
  if (next !== hrefOf(current)) window.history[history](null, '', next);
}

export function useView(): View {
  const query = useSearchParams();
  return useMemo(() => parse(query), [query]);
}
