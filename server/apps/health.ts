import type { AppClient } from './client';
import type { AppDefinition } from './definition';

/** `cause` goes on from the health check’s URL. */
export type Health =
  { status: 'healthy'; latencyMs: number } | { status: 'unhealthy'; cause: string } | { status: 'unchecked' };

const TIMEOUT_SECONDS = 5;

/** Asks the manifest's `health.url`, with no token. Any 2xx is healthy. */
export async function checkHealth(client: AppClient, { healthUrl }: AppDefinition): Promise<Health> {
  if (!healthUrl) return { status: 'unchecked' };
  const { origin, pathname, search } = new URL(healthUrl);
  const startedAt = performance.now();
  const reply = await client.exchange({
    method: 'GET',
    origin,
    path: pathname + search,
    headers: {},
    timeoutMs: TIMEOUT_SECONDS * 1000,
  });
  switch (reply.kind) {
    case 'answered':
      return reply.status < 300
        ? { status: 'healthy', latencyMs: Math.round(performance.now() - startedAt) }
        : { status: 'unhealthy', cause: `answered with status ${reply.status}.` };
    case 'timeout':
      return { status: 'unhealthy', cause: `did not answer within ${TIMEOUT_SECONDS} s.` };
    case 'too_large':
      return { status: 'unhealthy', cause: 'answered with too large a body.' };
    case 'unreachable':
      return { status: 'unhealthy', cause: `could not be reached (${reply.cause}).` };
  }
}
