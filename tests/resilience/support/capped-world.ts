import { Readable } from 'node:stream';
import { afterEach } from 'vitest';
import { sharedWorld } from '../../core/shared-world';
import type { ScriptedCall } from '../../support/mock-model';
import { until } from '../../support/until';
import { ADMIN_KEY, type Chat, type TestCall } from '../../support/world';
import { adminOf } from './worlds';

export const KiB = 1024;
export const MiB = 1024 * KiB;

/** A JSON string of exactly this many bytes, made of `unit` as far as that goes. */
export function textOfBytes(bytes: number, unit = 'x') {
  const size = Buffer.byteLength(unit);
  return `"${unit.repeat(Math.floor((bytes - 2) / size))}${'x'.repeat((bytes - 2) % size)}"`;
}

/** Waits without reading the conversation, which is dear when it is huge. */
export const untilAsked = (chat: Chat, times: number) =>
  until('the model to be asked', () => chat.requests[times - 1], 80_000);

/** A world whose only node is a process with a small heap. */
export async function cappedWorld() {
  const { world, app } = await sharedWorld();
  const settings = {
    NODE_OPTIONS: '--max-old-space-size=256',
    FERMATA_MODEL_CONTEXT: '400000',
    FERMATA_LOG_LEVEL: 'warn',
  };
  let node = await world.addNodeProcess(settings);
  await world.node.close();
  const [api, { url }] = [adminOf(node), node];

  // A test that runs the node out of memory fails alone.
  afterEach(async () => {
    if (await fetch(`${url}/healthz`).catch(() => undefined)) return;
    await node.close();
    const lastWords = node.logs.join('').slice(0, 1500);
    node = await world.addNodeProcess({ ...settings, PORT: node.port });
    throw new Error(`The node died: ${lastWords}`);
  });

  return {
    app,
    api,
    url,
    chat: (steps: ScriptedCall[][]) => world.chat(steps, { api }),
    parked: (calls: ScriptedCall[]) => world.parked(calls, { api }),
    untilWaiting: ({ conversationId }: Chat) =>
      until('the run to wait', async () => {
        const { items } = await api.conversations.list.query();
        return items.find(({ id }) => id === conversationId)?.runStatus === 'waiting';
      }),
    /** `conversations.get` as it is on the wire, where no number has been rounded. */
    readText: async ({ conversationId }: Chat) => {
      const input = encodeURIComponent(JSON.stringify({ conversationId }));
      const headers = { authorization: `Bearer ${ADMIN_KEY}` };
      return (await fetch(`${url}/api/trpc/conversations.get?input=${input}`, { headers })).text();
    },
    /** Sends a body with no Content-Length, and gives the reply's status. */
    completeInChunks: async (call: TestCall, chunks: string[]) => {
      const request = {
        method: 'POST',
        headers: { authorization: `Bearer ${(await call.sent()).token}` },
        body: Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream,
        duplex: 'half',
      };
      return (await fetch(`${url}/v1/app-operations/${call.operationId}/complete`, request)).status;
    },
  };
}
