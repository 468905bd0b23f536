import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { z } from 'zod';

const refusalSchema = z.object({ code: z.string() });

export class AuthFailure extends Error {
  constructor(
    readonly code: string,
    readonly retryAfterSeconds = 0,
  ) {
    super(code);
  }
}

type Route = 'sign-in' | 'link' | 'link/check' | 'account';

/** Rejects only with an `AuthFailure`. */
export async function postAuth(route: Route, body: object): Promise<unknown> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/api/auth/${route}`, request).catch(() => undefined);
  const reply: unknown = await response?.json().catch(() => undefined);
  if (response?.ok) return reply;
  const code = refusalSchema.safeParse(reply).data?.code ?? 'unavailable';
  throw new AuthFailure(code, Number(response?.headers.get('retry-after')));
}

export function useAuthMutation(
  route: Route,
  onSuccess: () => unknown,
): UseMutationResult<unknown, AuthFailure, object> {
  // The variables hold a password, so they are not kept once the form has gone.
  return useMutation({ mutationFn: (body) => postAuth(route, body), onSuccess, gcTime: 0 });
}
