import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { describe, it, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import type { ConversationEvent } from '../../../server/conversations/types';
import { until } from '../../support/until';
import { ADMIN_KEY, completed } from '../../support/world';
import { ownWorld } from '../support/worlds';

const headers = { authorization: `Bearer ${ADMIN_KEY}` };

/** `stall` subscribes, stops reading, and gives its socket. */
async function fallBehind(context: TestContext, stall: (url: string, input: object) => Promise<Socket>) {
  const { world, app } = await ownWorld(context);
  const [last, ...large] = [app.call(), app.call(), app.call(), app.call()];
  const chat = await world.parked([last, ...large]);
  const input = { conversationId: chat.conversationId, lastEventId: (await chat.get()).cursor };
  // A client that is not reading cannot see that it has been dropped, so this watches the node's end.
  const accepted: Socket[] = [];
  const onAccept = (message: unknown) => void accepted.push((message as { socket: Socket }).socket);
  subscribe('net.server.socket', onAccept);
  const client = await stall(world.url, input);
  unsubscribe('net.server.socket', onAccept);
  const served = accepted.find((end) => end.remotePort === client.localPort && end.localPort === client.remotePort)!;

  // More than the kernel's buffers hold.
  for (const call of large) await call.complete(completed('x'.repeat(5_000_000)));
  context.expect((await last.complete(completed('last'))).status).toBe(200);
  await until('the last step', () => chat.requests[1]);
  await until('the subscriber to be dropped', () => served.destroyed, 100_000);

  const resumed = world.subscribe<ConversationEvent>('conversations.events', input);
  const caughtUp = await until('the resync', () => resumed.values[0]);
  context.expect(caughtUp).toMatchObject({
    type: 'changes',
    run: { status: 'completed' },
    parts: Array.from({ length: 4 }, () => ({ status: 'completed' })),
  });
}

describe.concurrent('a subscriber that stops reading holds nobody up, is dropped, and resyncs', () => {
  it('over SSE', (context) =>
    fallBehind(context, async (url, input) => {
      const query = encodeURIComponent(JSON.stringify(input));
      const request = get(`${url}/api/trpc/conversations.events?input=${query}`, { headers, agent: false });
      const [{ socket }] = (await once(request, 'response')) as [IncomingMessage];
      request.on('error', () => {});
      return socket;
    }));

  it('over WebSocket', (context) =>
    fallBehind(context, async (url, input) => {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/api/trpc`, { headers }).on('error', () => {});
      const [[upgrade]] = (await Promise.all([once(socket, 'upgrade'), once(socket, 'open')])) as [
        [IncomingMessage],
        unknown,
      ];
      socket.send(JSON.stringify({ id: 1, method: 'subscription', params: { path: 'conversations.events', input } }));
      await once(socket, 'message');
      socket.pause();
      return upgrade.socket;
    }));
});
