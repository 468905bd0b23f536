import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { overWebSocket } from '../harness/subscribe';
import type { Action, Cases } from './case';
import type { World } from './world';

type Queued = { conversationId: string; messageId: string };

/** From connecting until the first value. */
function firstValue({ lab }: World, path: string, input: object = {}): Action {
  return () =>
    new Promise<void>((resolve, reject) => {
      const close = overWebSocket({ url: lab.driver.url, key: lab.driver.key, path, input }, (text) => {
        if (text.includes('"type":"started"')) return;
        close();
        if (text.includes('"type":"data"')) resolve();
        else reject(new Error(text));
      });
    });
}

/** A message of the world's size, which the model answers with text. */
function message(world: World, conversationId: string = randomUUID()): Queued & { text: string } {
  const { prompt } = world.newRun({ conversationId, calls: 0 });
  return { conversationId, messageId: randomUUID(), text: prompt.padStart(world.size.textBytes, 'and so on ') };
}

async function queued(world: World): Promise<Queued> {
  const input = message(world, (await world.parked()).conversationId);
  await world.api.runs.send.mutate(input);
  return { conversationId: input.conversationId, messageId: input.messageId };
}

const long = ({ stock }: World): { conversationId: string } => ({ conversationId: stock.longConversationId });
const waiting = ({ stock }: World): { conversationId: string } => ({ conversationId: stock.waiting.conversationId });

export const CHAT_PROCEDURES: Cases = {
  'runs.send': (world) => {
    const input = message(world);
    return () => world.api.runs.send.mutate(input);
  },
  'runs.send [steer]': async (world) => {
    const input = message(world, (await world.parked()).conversationId);
    return () => world.api.runs.send.mutate({ ...input, whenBusy: 'steer' });
  },
  'runs.stop': async (world) => {
    const { conversationId } = await world.parked();
    return () => world.api.runs.stop.mutate({ conversationId });
  },
  'runs.retry': async (world) => {
    const { conversationId, prompt } = world.newRun({ ...long(world), calls: 0, fate: 'refused' });
    await world.api.runs.send.mutate({ conversationId, text: prompt });
    while ((await world.api.conversations.get.query({ conversationId })).run.status !== 'failed') await sleep(2);
    return () => world.api.runs.retry.mutate({ conversationId });
  },
  'runs.sendQueued': async (world) => {
    const input = await queued(world);
    return () => world.api.runs.sendQueued.mutate(input);
  },
  'runs.withdraw': async (world) => {
    const input = await queued(world);
    return () => world.api.runs.withdraw.mutate(input);
  },

  'conversations.list':
    ({ api, size }) =>
    () =>
      api.conversations.list.query({ limit: size.page }),
  'conversations.list [search]':
    ({ api }) =>
    () =>
      api.conversations.list.query({ search: 'in no title' }),
  'conversations.activity': (world) => firstValue(world, 'conversations.activity'),
  'conversations.get [history]': (world) => () => world.api.conversations.get.query(long(world)),
  'conversations.get [calls]': (world) => () => world.api.conversations.get.query(waiting(world)),
  'conversations.get [result]':
    ({ api, stock }) =>
    () =>
      api.conversations.get.query({ conversationId: stock.settled.conversationId }),
  'conversations.messages': (world) => () =>
    world.api.conversations.messages.query({ ...long(world), before: world.size.messages }),
  'conversations.toolCall':
    ({ api, stock }) =>
    () =>
      api.conversations.toolCall.query(stock.settled),
  'conversations.events': (world) => firstValue(world, 'conversations.events', long(world)),
  'conversations.rename': (world) => () =>
    world.api.conversations.rename.mutate({ ...long(world), title: randomUUID() }),
  'conversations.markRead': (world) => () => world.api.conversations.markRead.mutate(long(world)),
  'conversations.delete': async (world) => {
    const { conversationId } = await world.parked();
    return () => world.api.conversations.delete.mutate({ conversationId });
  },

  'composer.pendingToolResults': (world) => firstValue(world, 'composer.pendingToolResults', waiting(world)),
  'composer.waitingOnYou': (world) => firstValue(world, 'composer.waitingOnYou'),
};
