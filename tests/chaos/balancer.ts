import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 4000;
const SHUN_MS = 1500;

export type Reply = { status: number; body: Record<string, unknown> };
export type Balancer = ReturnType<typeof createBalancer>;

/** Takes the nodes in turn, with no stickiness, and repeats a request until one of them answers it. */
export function createBalancer(urls: string[], adminKey: string, ended: AbortSignal) {
  const shunnedUntil = new Map<string, number>();
  const surprises: string[] = [];
  let turn = 0;

  function pick() {
    const healthy = urls.filter((url) => (shunnedUntil.get(url) ?? 0) < Date.now());
    const choices = healthy.length > 0 ? healthy : urls;
    return choices[turn++ % choices.length]!;
  }

  async function attempt(url: string, path: string, init: RequestInit): Promise<Reply | undefined> {
    const response = await fetch(url + path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const reply = { status: response.status, body: (await response.json()) as Reply['body'] };
    if (reply.status < 500) return reply;
    if (reply.status !== 503 || !response.headers.has('retry-after'))
      surprises.push(`${path}: ${JSON.stringify(reply)}`);
  }

  async function send(path: string, token: string, body?: unknown, headers?: Record<string, string>) {
    const init = {
      method: body === undefined ? 'GET' : 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
      body: JSON.stringify(body),
    };
    for (;;) {
      const url = pick();
      const reply = await attempt(url, path, init).catch(() => undefined);
      if (reply) return reply;
      shunnedUntil.set(url, Date.now() + SHUN_MS);
      await sleep(250, undefined, { signal: ended });
    }
  }

  function dataOf(path: string, reply: Reply) {
    if (reply.status !== 200) surprises.push(`${path}: ${JSON.stringify(reply)}`);
    return (reply.body.result as { data: unknown } | undefined)?.data;
  }

  return {
    /** Replies that the protocol does not allow. */
    surprises,
    send,
    mutate: async (path: string, input: object) => dataOf(path, await send(`/api/trpc/${path}`, adminKey, input)),
    query: async (path: string, input: object) =>
      dataOf(path, await send(`/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`, adminKey)),
  };
}
