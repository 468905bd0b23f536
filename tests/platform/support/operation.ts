import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY, type Api } from './product';

const EXPENSE = '/call request-approval {"purpose":"Team dinner","amount":240,"currency":"USD"}';

async function reach(api: Api, conversationId: string, status: string) {
  for (const deadline = Date.now() + 60_000; ; await sleep(25)) {
    const conversation = await api.conversations.get.query({ conversationId });
    if (conversation.run.status === status) return conversation;
    if (Date.now() > deadline) throw new Error(`The run never was ${status}: ${JSON.stringify(conversation)}`);
  }
}

/** Has the demo model call a tool, by default the expense example's, and waits until the run is parked. */
export async function startOperation(api: Api, text = EXPENSE) {
  const conversationId = randomUUID();
  await api.runs.send.mutate({ conversationId, text });
  await reach(api, conversationId, 'waiting');
  const { items } = await api.operations.list.query({ search: conversationId });
  const { installationId, toolCallId } = items[0]!;
  const operationId = items[0]!.operationId!;

  /** Presses the approval card's button, through the node at `url`, and waits for the run to end. */
  async function approve(url: string) {
    const { data } = await api.operations.get.query({ toolCallId });
    const { path } = (data as { approve: { path: string } }).approve;
    const reply = await fetch(`${url}/api/apps/${installationId}/fetch${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify({ operationId }),
    });
    if (!reply.ok) throw new Error(`The app answered ${reply.status}: ${await reply.text()}`);
    await reach(api, conversationId, 'completed');
    return (await api.operations.get.query({ toolCallId })).status;
  }

  return { conversationId, operationId, toolCallId, approve };
}
