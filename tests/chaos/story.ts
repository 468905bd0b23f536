import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome } from '../../server/conversations/types';
import { defer, type startMockApp } from '../support/mock-app';
import type { Script, startMockModel } from '../support/mock-model';
import { gate } from '../support/until';
import type { Balancer } from './balancer';
import type { CallPlan, ConversationPlan } from './plan';

export const TOOL_DESCRIPTION = 'Moves money.';
const STEER = '[steer]';
/** After this a user moves on to the next conversation, and this one goes on alone. */
const PATIENCE_MS = 3000;

export type Stage = {
  balancer: Balancer;
  model: Awaited<ReturnType<typeof startMockModel>>;
  backend: Awaited<ReturnType<typeof startMockApp>>;
  thawed(): Promise<void>;
  /** Keeps count of work that nobody waits for. */
  inBackground: (work: Promise<unknown>) => void;
  ended: AbortSignal;
};

/** What the app saw of one action that the model asked for. */
export type CallRecord = {
  key: string;
  plan: CallPlan;
  /** The id of each tool call that brought it. */
  deliveries: string[];
  /** Outcomes that got a 200, and those that got a 409 because Core had ended the call. */
  acknowledged: Outcome[];
  late: Outcome[];
};

export type Story = { conversationId: string; plan: ConversationPlan; script: Script; calls: CallRecord[] };

async function report({ balancer, ended }: Stage, call: CallRecord, delegated: string, onLeaving: () => void) {
  const { key, plan } = call;
  const exchanged = plan.usesJobToken
    ? await balancer.send('/v1/tokens/job-callback', delegated, { jobId: key })
    : null;
  const token = exchanged?.status === 200 ? String(exchanged.body.token) : delegated;

  async function complete(version: number) {
    const value = `${key} version ${version}`;
    const outcome: Outcome =
      plan.status === 'failed' ? { status: 'failed', error: value } : { status: 'completed', result: value };
    for (;;) {
      const reply = await balancer.send(`/v1/app-operations/${key}/complete`, token, outcome, { 'x-sota-job-id': key });
      const code = String(reply.body.code);
      if (reply.status === 200) return void call.acknowledged.push(outcome);
      if (code === 'operation_cancelled' || code === 'operation_expired') return void call.late.push(outcome);
      if (code === 'app_operation_conflict' && plan.manner === 'conflicting') return;
      if (reply.status !== 404) return void balancer.surprises.push(`${key}: ${JSON.stringify(reply)}`);
      await sleep(300, undefined, { signal: ended });
    }
  }

  if (plan.manner !== 'early') await sleep(plan.answerMs + plan.workMs);
  onLeaving();
  const versions = plan.manner === 'duplicated' ? [1, 1, 1] : plan.manner === 'conflicting' ? [1, 2] : [1];
  await Promise.all(versions.map(complete));
}

/** Plays the user, the model and the app of one conversation. Resolves when its user would start another. */
export async function play(stage: Stage, plan: ConversationPlan, stories: Story[]) {
  const { balancer, model, backend } = stage;
  const conversationId = randomUUID();
  const [completing, over] = [gate(), gate()];

  const steps = plan.steps.map((step) =>
    step.map((callPlan): CallRecord => ({
      key: randomUUID(),
      plan: callPlan,
      deliveries: [],
      acknowledged: [],
      late: [],
    })),
  );
  for (const call of steps.flat()) {
    backend.handlers.set(call.key, async ({ context, token }) => {
      call.deliveries.push(context.toolCallId);
      const defers = call.plan.manner !== 'immediate';
      if (defers && call.deliveries.length === 1) stage.inBackground(report(stage, call, token, completing.open));
      await sleep(call.plan.answerMs);
      return defers ? defer({ operationId: call.key }) : { body: { done: call.key } };
    });
  }

  const script = model.script(
    steps.map((step) => step.map(({ key }) => ({ description: TOOL_DESCRIPTION, arguments: JSON.stringify({ key }) }))),
  );
  const asked = new Set<string>();
  let redone: string | undefined;
  script.beforeReply = async (count, { say }) => {
    const { messages } = script.requests[count - 1]!;
    const step = messages.filter(({ tool_calls }) => tool_calls?.length).length;
    // No two stored steps of a conversation may begin with the same name.
    const name = `<step ${step}${JSON.stringify(messages).includes(STEER) ? ', steered' : ''}>`;
    if (asked.has(name)) redone = name;
    asked.add(name);
    say(name);
    // A run that was taken from a frozen node is kept running until that node wakes: then only the fence protects it.
    if (redone && redone !== name) await stage.thawed();
    await sleep(plan.thinkMs);
    if (step >= steps.length) over.open();
  };

  const message = { conversationId, text: script.prompt, messageId: randomUUID() };
  const sent = (await balancer.mutate('runs.send', message)) as { runId: string } | undefined;
  stories.push({ conversationId, plan, script, calls: steps.flat() });

  async function interrupt() {
    await sleep(plan.afterMs);
    if (plan.interruption === 'steer') {
      await balancer.mutate('runs.send', { conversationId, text: STEER, messageId: randomUUID(), whenBusy: 'steer' });
    } else if (plan.interruption === 'stop') {
      await balancer.mutate('runs.stop', { conversationId, runId: sent?.runId });
      over.open();
    }
  }
  void completing.passed.then(() => stage.inBackground(interrupt()));
  await Promise.race([over.passed, sleep(PATIENCE_MS)]);
}
