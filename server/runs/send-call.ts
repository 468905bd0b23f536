import { persist } from '../db/persist';
import { readAnswer } from '../operations/answer';
import type { Lease } from '../operations/transition';
import type { Services } from '../services';
import type { PlannedCall } from './plan-calls';

/**
 * Sends a call to its app, once, and records the answer. A stop does not cut it off: the app is at work either way,
 * and its answer is then kept as a late outcome.
 */
export async function sendCall(
  { appClient, tokens, transition, inTurn, metrics, log }: Services,
  { conversationId, runId, userId }: Lease,
  { id: toolCallId, tool, toolName, input }: PlannedCall,
  shutdown: AbortSignal,
): Promise<void> {
  if (!tool) throw new Error('A call of an unknown tool cannot be sent.');
  const context = JSON.stringify({ conversationId, runId, toolCallId, toolName });
  const reply = await appClient.send({
    app: tool.app,
    route: tool.route,
    userId,
    scope: `tool:${toolName}`,
    body: `{"body":{"input":${input}},"context":${context}}`,
    timeoutMs: tool.timeoutMs,
    delegatedToken: tool.hasGrants ? tokens.delegated({ conversationId, toolCallId }) : undefined,
  });
  // The connection was closed from this side. Whoever takes the run over marks the call as interrupted.
  if (shutdown.aborted) return;

  await inTurn(reply.kind === 'answered' ? reply.text.length : 0, async () => {
    const { routine, args } = readAnswer(tool, reply);
    const { verdict } = await persist(() => transition(routine, { conversationId, toolCallId, ...args }), shutdown);
    const isDeferral = routine === 'register_operation';
    const answer = verdict !== 'ok' ? verdict : isDeferral ? 'deferred' : (args.reason ?? args.status);
    metrics.toolCalls.inc({ answer });
    const operationId = isDeferral ? args.operationId : undefined;
    log.info({ runId, toolCallId, operationId, appId: tool.appId, toolName, answer }, 'tool answered');
  });
}
