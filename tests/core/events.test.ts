import { createTRPCClient, httpSubscriptionLink } from '@trpc/client';
import { randomUUID } from 'node:crypto';
import { Agent, EventSource } from 'undici';
import { describe, expect, it } from 'vitest';
import type { ConversationEvent, WaitingOnYou } from '../../server/conversations/types';
import type { AppRouter } from '../../server/trpc/router';
import { subscribe } from '../support/clients';
import type { Stream } from '../support/mock-model';
import { gate, until } from '../support/until';
import { ADMIN_KEY, apiError, completed } from '../support/world';
import { sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();
const other = await world.addNode();

const watch = (url: string, input: object) =>
  subscribe<ConversationEvent>(url, ADMIN_KEY, 'conversations.events', input);
const streamed = (events: ConversationEvent[]) =>
  events.map((event) => (event.type === 'text-delta' ? event.delta : '')).join('');

/** A conversation whose first attempt says what the test tells it to, until `finish`. */
async function dictated() {
  const end = gate();
  let stream: Stream | undefined;
  const chat = await world.chat([], { beforeReply: (count, given) => count === 1 && ((stream = given), end.passed) });
  return { chat, ...(await until('the step', () => stream)), finish: end.open };
}

describe('conversations.events', () => {
  it.each([
    ['the node that runs the step', world.url, world.url],
    ['another node', world.url, other.url],
    ['the first node again', other.url, world.url],
  ])('resumes on %s with no gap and no double', async (_name, firstUrl, secondUrl) => {
    const { chat, say, finish } = await dictated();
    const { conversationId } = chat;
    const first = watch(firstUrl, { conversationId });
    say('One ');
    await expect.poll(() => streamed(first.values)).toBe('One ');
    first.close();
    expect(first.values[0]).toMatchObject({ type: 'snapshot', conversation: { messages: [{ role: 'user' }] } });

    say('two \0');
    const second = watch(secondUrl, { conversationId, lastEventId: first.lastEventId });
    say('three. ');
    await expect.poll(() => streamed(second.values)).toBe('two \0three. ');
    finish();
    const delta = first.values.find((event) => event.type === 'text-delta');
    await expect
      .poll(() => second.values.at(-1))
      .toMatchObject({
        type: 'changes',
        run: { status: 'completed' },
        messages: [{ id: delta?.messageId, parts: [{ text: 'One two \0three. Done.' }] }],
      });
    expect(second.values.filter(({ type }) => type === 'snapshot')).toEqual([]);
    second.close();
  });

  it('drops the text of an attempt that failed', async () => {
    const { chat, say, response, finish } = await dictated();
    const events = watch(world.url, { conversationId: chat.conversationId });
    say('Never mi');
    await expect.poll(() => streamed(events.values)).toBe('Never mi');
    response.destroy();
    finish();
    await expect.poll(() => events.values.at(-1)).toMatchObject({ messages: [{ parts: [{ text: 'Done.' }] }] });
    const { messageId } = events.values.find((event) => event.type === 'text-delta')!;
    expect(events.values).toContainEqual({ type: 'draft-dropped', messageId });
    events.close();
  });

  it('goes on from the cursor of conversations.get, with the parts that changed', async () => {
    const [call, sibling] = [app.call(), app.call()];
    const chat = await world.parked([call, sibling]);
    const { cursor } = await chat.get();
    await call.complete(completed('missed'));
    const events = watch(other.url, { conversationId: chat.conversationId, lastEventId: cursor });
    await expect
      .poll(() => events.values)
      .toMatchObject([{ type: 'changes', messages: [], parts: [{ result: 'missed' }] }]);
    await sibling.progress({ data: 'live' });
    await expect.poll(() => events.values[1]).toMatchObject({ parts: [{ data: 'live' }] });
    events.close();
  });

  it('starts afresh for a subscriber that is pages behind, or whose cursor is nonsense', async () => {
    const chat = await world.chat([]);
    const { conversationId } = chat;
    const { cursor } = await chat.reach('completed');
    for (let turn = 0; turn < 40; turn++) await chat.send(`Turn ${turn}`).then(() => chat.reach('completed'));
    for (const lastEventId of [cursor, '999999', 'nonsense']) {
      const events = watch(world.url, { conversationId, lastEventId });
      await expect.poll(() => events.values).toMatchObject([{ type: 'snapshot', conversation: { hasOlder: true } }]);
      events.close();
    }
    const latest = await chat.get();
    const older = await world.admin.conversations.messages.query({ conversationId, before: latest.messages[0]!.seq });
    expect([latest.messages.length, older.messages.length, older.hasOlder]).toEqual([60, 22, false]);
  });

  it("speaks the SSE of tRPC's own client, which resumes by itself and is told of an error", async () => {
    const call = app.call();
    const { conversationId } = await world.parked([call]);
    const node = await world.addNode();
    const dispatcher = new Agent().compose(
      (dispatch) => (options, handler) =>
        dispatch(
          { ...options, headers: { ...(options.headers as object), authorization: `Bearer ${ADMIN_KEY}` } },
          handler,
        ),
    );
    const eventSourceOptions = { node: { dispatcher, reconnectionTime: 20 } };
    const link = httpSubscriptionLink({ url: `${node.url}/api/trpc`, EventSource, eventSourceOptions });
    const types: string[] = [];
    const errors: unknown[] = [];
    createTRPCClient<AppRouter>({ links: [link] }).conversations.events.subscribe(
      { conversationId },
      { onData: ({ data }) => types.push(data.type), onError: (error) => errors.push(error) },
    );
    await expect.poll(() => types).toEqual(['snapshot']);

    await node.close();
    await call.progress({ data: 'while it was away' });
    await world.addNode({ PORT: new URL(node.url).port });
    await expect.poll(() => types).toEqual(['snapshot', 'changes']);
    await world.admin.conversations.delete.mutate({ conversationId });
    await expect.poll(() => errors).toMatchObject([apiError('NOT_FOUND')]);
  });

  it('ends when the conversation is deleted', async () => {
    const { conversationId } = await world.chat([]);
    const events = watch(other.url, { conversationId });
    await until('the snapshot', () => events.values[0]);
    await world.admin.conversations.delete.mutate({ conversationId });
    await expect.poll(() => events.errorCode).toBe('NOT_FOUND');
  });
});

describe("a user's conversations", () => {
  it('are NOT_FOUND for anyone else, admins too', async () => {
    const owner = await world.member();
    const chat = await world.parked([app.call()], { api: owner.api });
    const input = {
      conversationId: chat.conversationId,
      messageId: randomUUID(),
      toolCallId: (await chat.toolParts())[0]!.toolCallId,
      text: 'x',
      title: 'x',
      before: 9,
    };
    const { runs, conversations } = world.admin;
    const attempts = [
      ...[runs.send, runs.stop, runs.retry, runs.withdraw, runs.sendQueued].map((each) => each.mutate(input)),
      ...[conversations.rename, conversations.markRead, conversations.delete].map((each) => each.mutate(input)),
      ...[conversations.get, conversations.messages, conversations.toolCall].map((each) => each.query(input)),
    ];
    expect(await Promise.allSettled(attempts)).toMatchObject(attempts.map(() => ({ reason: apiError('NOT_FOUND') })));
    for (const path of ['conversations.events', 'composer.pendingToolResults']) {
      const stream = world.subscribe(path, input);
      await expect.poll(() => [stream.errorCode, stream.values]).toEqual(['NOT_FOUND', []]);
    }
    expect((await chat.get()).run.status).toBe('waiting');
  });

  it('are listed, paged, searched and marked', async () => {
    const { api } = await world.member();
    const ids = [randomUUID(), randomUUID()];
    await api.runs.send.mutate({ conversationId: ids[0]!, text: '  Plan\0 the\r\n100% trip \ud800' });
    await api.runs.send.mutate({ conversationId: ids[1]!, text: 'x'.repeat(500) });
    const waiting = await world.parked([app.call(), app.call()], { api });
    const list = (input = {}) => api.conversations.list.query(input);
    await expect
      .poll(async () => (await list()).items.map(({ pending, unread }) => [pending, unread]))
      .toEqual([
        [2, false],
        [0, true],
        [0, true],
      ]);

    const firstPage = await list({ limit: 2 });
    expect(firstPage.items.map(({ id }) => id)).toEqual([waiting.conversationId, ids[1]]);
    expect(await list({ cursor: firstPage.nextCursor })).toMatchObject({
      items: [{ title: 'Plan the 100% trip' }],
      nextCursor: null,
    });
    expect((await list({ search: '%' })).items).toHaveLength(1);
    await api.conversations.rename.mutate({ conversationId: ids[1]!, title: 'Renamed' });
    await api.conversations.markRead.mutate({ conversationId: ids[1]! });
    expect((await list({ search: 'reNAMED' })).items).toMatchObject([{ id: ids[1], unread: false }]);
    await expect(list({ cursor: 'nonsense' })).rejects.toMatchObject(apiError('BAD_REQUEST'));
  });

  it('feed one list of what is waiting on them', async () => {
    const { api, key } = await world.member();
    const waiting = world.subscribe<WaitingOnYou>('composer.waitingOnYou', undefined, key);
    const calls = [app.call(), app.call()];
    const chats = [await world.parked([calls[0]!], { api }), await world.parked([calls[1]!], { api })];
    await expect.poll(() => waiting.values.at(-1)?.total).toBe(2);
    await calls[0]!.complete(completed());
    await expect
      .poll(() => waiting.values.at(-1))
      .toMatchObject({ total: 1, items: [{ conversationId: chats[1]!.conversationId }] });
    waiting.close();
  });

  it('stay in their environment', async () => {
    const { conversationId } = await world.chat([], { environment: 'staging' });
    await world.admin.runs.send.mutate({ conversationId, text: 'Same one' });
    const moved = world.admin.runs.send.mutate({ conversationId, text: 'Another', environment: 'production' });
    await expect(moved).rejects.toMatchObject(apiError('BAD_REQUEST'));
  });
});
