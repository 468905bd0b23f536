import { randomUUID } from 'node:crypto';
import type { RunStatus, ToolPartView } from '../../server/conversations/types';
import { rest } from '../support/clients';
import { until } from '../support/until';
import { ADMIN_KEY, startWorld, type World } from '../support/world';

export const startDemoWorld = () => startWorld({ FERMATA_MODEL: 'demo', FERMATA_MODEL_URL: '' });

/** Sends the demo model a message in a new conversation, and acts on it as its user would. */
export async function say(world: World, text: string) {
  const conversationId = randomUUID();
  await world.admin.runs.send.mutate({ conversationId, text });

  async function callsOnce(status: RunStatus) {
    const { messages } = await until(`the run to be ${status}`, async () => {
      const conversation = await world.admin.conversations.get.query({ conversationId });
      return conversation.run.status === status && conversation;
    });
    return messages.flatMap(({ parts }) => parts.filter(({ type }) => type === 'tool')) as ToolPartView[];
  }

  return {
    callsOnce,
    pending: async () => (await callsOnce('waiting'))[0]!,
    settled: async () => (await callsOnce('completed'))[0]!,
    stop: () => world.admin.runs.stop.mutate({ conversationId }),
  };
}

/** Presses a button as the page does, through the bridge. */
export function press(world: World, call: ToolPartView, path: string, { key = ADMIN_KEY, fields = {} } = {}) {
  const body = { operationId: call.operationId, ...fields };
  return rest(world.url, `/api/apps/${call.installationId}/fetch${path}`, { token: key, body });
}
